"""Every sentence that a user reads. `message` says how one is made, and the other modules hold the wording by subject.

The rest of the package chooses what to say and gives the facts. It imports the module that it needs as `say`.
Code looks at a message's `kind` and `facts`, and never at its words. Only `formats/report.py` reads sentences, so that
a report can be pasted back: keep the templates that it uses, and a `--set` list at the end of its line.

To change a sentence, search this folder for two or three of its words, since most are put together from parts. A report
states a doubt in `cautions`, and the page asks about it in `page`, so the two share no words. A few things stay beside
their code: the help of an option, a label in a legend, an error that is meant for a programmer, and the page's own
controls and choices. `tests/text/` fails if any other sentence is written elsewhere, or if a template is unused.
"""
