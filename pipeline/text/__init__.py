"""Every sentence that a user reads. `message` says how one is made, and the other modules hold the wording by subject.

The rest of the package chooses what to say and gives the facts. It imports the module that it needs as `say`.
"""
