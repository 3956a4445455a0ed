"""python -m website FOLDER: write the site. `make site` fetches its parts first."""

import argparse
from pathlib import Path

from .parts import gather_files
from .release import write_site

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
folder = parser.parse_args().folder
write_site(gather_files(), folder)
print(f"The site is in {folder}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")
