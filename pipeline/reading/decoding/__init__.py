"""Decides what a grid holds from its evidence, the rules and the user's corrections. It sees no pixels."""
