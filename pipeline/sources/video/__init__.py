"""Reads puzzles from a run of frames: a video file's, or a camera's."""
