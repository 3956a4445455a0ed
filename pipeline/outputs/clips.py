"""Writes video files, with the FFmpeg that OpenCV carries."""

from ..inputs.clips import encode_clip

__all__ = ["encode_clip"]
