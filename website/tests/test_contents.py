"""What the build has put into the site."""

import gzip
import json

from tests.support import ROOT

from .visiting import SITE, get_version


def test_the_site_is_under_30_megabytes_compressed():
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in SITE.rglob("*") if path.is_file()) < 30e6


def test_the_licences_have_the_terms_of_every_part_and_of_the_weights():
    text = (SITE / get_version(SITE) / "LICENCES.txt").read_text("utf-8")
    packages = json.loads((ROOT / "website" / "package.json").read_text("utf-8"))["dependencies"]
    parts = [f"{name} {version}" for name, version in packages.items()]
    terms = ["Mozilla Public License Version 2.0", "PSF LICENSE", "The FreeType Project", "NumPy Developers"]
    assert [each for each in (*parts, *terms, "protocolbuffers/protobuf", "CC BY-SA 4.0") if each not in text] == []
