"""What is said about a file that cannot be read or written, or that is past a limit."""

from .message import Remedy, Template

# A place that cannot be written to
NOT_OUR_FILE = Template(
    "{path} exists, and is not marked as sudokulens's own unchanged output. {remedy}",
    Remedy(
        "force",
        plain="Name another file, or pass force=True to replace it.",
        terminal="Choose another place with -o, or add --force to replace it.",
    ),
)
CANNOT_WRITE = Template("{path} cannot be written: {cause}. Choose another place.")
NO_SPACE = Template("{path} cannot be written: {cause}. Free some space, or choose another place.")
FILE_IN_PATH = Template("part of the path is a file")

# Any input
EMPTY_FILE = Template("The file is empty. Copy or save it again.")
STREAM_NOT_READ = Template("The input cannot be read: {cause}. Save it as a file.")
OFFICE_FILE = Template("This is an Office file. Save it as CSV if it is a spreadsheet, and otherwise as PDF.")
WORKBOOK = Template("This is a spreadsheet's workbook, which cannot be read. Save it as CSV.")
OTHER_DOCUMENT = Template("This is a document of a kind that cannot be read. Save it as PDF.")
ZIP_ARCHIVE = Template("This is a ZIP archive. Unpack it, and name the folder.")
DAMAGED_OR_UNKNOWN = Template(
    "The file is a damaged picture, or of a kind that cannot be read. Copy it again, or save it as JPEG, PNG or PDF."
)
IS_A_FOLDER = Template("This is a folder. Name a file in it.")
NO_SUCH_FILE = Template("There is no such file. Check the name and the folder.")
NOT_OPENED = Template("The file cannot be opened: {cause}. Check its name and permissions.")

# Pictures
TOO_MANY_MEGAPIXELS = Template("The picture is over the limit of {limit} megapixels. Crop it, or save a smaller copy.")
TOO_LARGE_TO_DECODE = Template("The picture is too large to decode. Crop it, or save a smaller copy.")
PICTURE_DAMAGED = Template("The {format} file is damaged or incomplete. Copy or save it again.")
TIFF_NOT_DECODED = Template(
    "The TIFF file is damaged or incomplete, or of a kind that cannot be read, such as a camera's raw file. "
    "Copy it again, or save it as JPEG or PNG."
)
IMAGE_CLOSED = Template("The image has been closed, so its pixels cannot be read. Pass it while it is open.")
ARRAY_IS_NO_PICTURE = Template("An array of shape {shape} and type {type} is no picture. Pass grey or BGR.")
ARRAY_OF_DIGITS = Template("An array is taken as a picture. For an array of digits, pass Board.from_rows(array).")

# PDF
DRAWING_PAGE = Template("Drawing the page")
PDF_TOO_SLOW = Template("{doing} took longer than the limit of {limit} seconds. Use a screenshot of the puzzle.")
RENDERER_NOT_STARTED = Template("The PDF renderer cannot be started: {cause}. Use a screenshot.")
PDF_NEEDS_PASSWORD = Template("The PDF needs a password. Save a copy without one.")
PDF_DAMAGED = Template("The PDF is damaged or incomplete. Download or export it again.")
RENDERER_FAILED = Template(
    "{doing} failed: the PDF is damaged, or needs too much memory. Use a screenshot of the puzzle."
)

# Video
VIDEO_DAMAGED = Template("The video is damaged, incomplete, or of a kind that cannot be decoded. Save it again as MP4.")
VIDEO_BREAKS_OFF = Template("The video breaks off after {seconds:.1f} seconds. Copy or save it again.")
VIDEO_NOT_COPIED = Template("The video cannot be copied to {folder}: {cause}. Free some space there.")

# Limits
FILE_TOO_LARGE = Template("The file is over the limit of {limit} MiB. Save a smaller copy, or split it.")
PICTURE_TOO_LARGE = Template(
    "The picture is {width}x{height} pixels; the limit is {megapixels} megapixels and {side} a side. "
    "Crop it to the puzzle, or save a smaller copy."
)
TOO_MANY_PASSES = Template("The JPEG has {count} passes; the limit is {limit}. Save it again, or take a screenshot.")
TOO_MANY_PAGES = Template("The file has more than the limit of {limit} pages. Split it.")
FRAMES_TOO_LARGE = Template("The video is {width}x{height} pixels; the limit is 4K. Save a smaller copy.")
VIDEO_TOO_LONG = Template(
    "The video is over the limit of {minutes} minutes or {frames:,} frames. Trim it to where the puzzle shows."
)
TOO_MANY_GRIDS = Template("The video shows more than the limit of {limit} grids. Split it.")

# Writing
UNKNOWN_OVERLAY_TYPE = Template("An overlay cannot be written as {suffix}. Use one of {known} or .pdf.")
TOO_LARGE_FOR_WEBP = Template("The picture is too large for WebP. Name a .jpg or .png file.")
NOT_ENCODED = Template("The picture cannot be encoded as {suffix}. Name a .jpg or .png file.")
STREAM_NOT_WRITTEN = Template("The overlay cannot be written: {error}. Pass a file that is open as 'wb'.")
IS_AN_INPUT = Template("{path} is an input, and inputs are never overwritten. Name another file.")
VIDEO_NOT_ENCODED = Template("The video cannot be encoded. Name a .jpg file for a picture instead.")
VIDEO_NOT_WRITTEN = Template("The video cannot be written to {folder}. Free some space there.")
ONLY_VIDEO_AS_VIDEO = Template("Only a video's overlay can be written as {suffix}. Name a .jpg file.")
