"""A call of each function that the bridge has, and of each network. It runs both natively and in the browser."""

import cv2
import numpy as np

from sudokulens.reading.network import Network

COLOUR = (np.sin(np.arange(64 * 48 * 3).reshape(48, 64, 3) ** 1.3 / 900) * 120 + 128).astype(np.uint8)
GREY = COLOUR[..., 0]
FLOATS = GREY.astype(np.float32)
QUAD = np.array([[3, 4], [50, 8], [47, 40], [6, 37]], np.float32)
LATTICE = np.dstack(np.meshgrid(np.arange(5.0), np.arange(4.0)))
WARP = np.array([[0.9, 0.1, 2], [-0.05, 1.1, 1], [0.001, 0, 1]])
BLOBS = (np.outer(np.sin(np.arange(48) / 3), np.cos(np.arange(64) / 4)) * 100 + 128).astype(np.uint8)


def run_cases(network_inputs):
    """Return an array for each case. A name begins with that of the function which it is about.

    `network_inputs` has the shape of an input for each network's file.
    """
    points, inverse = QUAD[:, None] / 2 + 10, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flow = {"winSize": (9, 9), "maxLevel": 1, "criteria": (3, 8, 0.05), "flags": cv2.OPTFLOW_USE_INITIAL_FLOW}
    warped = cv2.perspectiveTransform(LATTICE, WARP)
    large = np.tile(COLOUR, (30, 48, 1))
    cases = {
        "absdiff": cv2.absdiff(GREY, BLOBS),
        "blur": cv2.blur(COLOUR.astype(np.float32), (7, 5)),
        "calcOpticalFlowPyrLK": cv2.calcOpticalFlowPyrLK(BLOBS, np.roll(BLOBS, 1, 1), points, points + 0.5, **flow)[0],
        "connectedComponents": cv2.connectedComponents((BLOBS > 150).astype(np.uint8), connectivity=4)[1],
        "contourArea": cv2.contourArea(QUAD),
        "convexHull": cv2.convexHull(np.vstack([QUAD, QUAD / 2 + 10])),
        "cvtColor": cv2.cvtColor(COLOUR[::2, ::-1], cv2.COLOR_BGR2GRAY),
        "cvtColor of a large picture": cv2.cvtColor(large, cv2.COLOR_BGR2GRAY)[::7, ::61],
        "dilate": cv2.dilate(FLOATS.astype(float), np.ones((2, 2))),
        "dilate from a corner": cv2.dilate(GREY, np.ones((2, 3)), anchor=(0, 0)),
        "fillPoly": cv2.fillPoly(np.zeros((48, 64), np.uint8), [QUAD.astype(np.int32)], (9,)),
        "findHomography": cv2.findHomography(LATTICE.reshape(-1, 2), warped.reshape(-1, 2))[0],
        "findHomography of one point": cv2.findHomography(QUAD * 0, QUAD * 0, cv2.RANSAC, 2, maxIters=9)[0] is None,
        "GaussianBlur": cv2.GaussianBlur(FLOATS, (0, 0), 1.5),
        "integral": cv2.integral(np.dstack([LATTICE, LATTICE])),
        "intersectConvexConvex": cv2.intersectConvexConvex(points, points + 3)[0],
        "intersectConvexConvex of outlines that lie apart": cv2.intersectConvexConvex(points, points + 99)[0],
        "log": cv2.log(FLOATS + 1),
        "matchTemplate": cv2.matchTemplate(GREY, GREY[5:30, 9:40], cv2.TM_CCOEFF_NORMED),
        "max": cv2.max(GREY, BLOBS),
        "medianBlur": cv2.medianBlur(COLOUR, 21),
        "morphologyEx": cv2.morphologyEx(GREY, cv2.MORPH_CLOSE, np.ones((6, 6), np.uint8)),
        "perspectiveTransform": warped,
        "pointPolygonTest": [cv2.pointPolygonTest(QUAD, point, False) for point in ((20.5, 20.5), (1.0, 1.0))],
        "remap": cv2.remap(COLOUR, FLOATS // 3, FLOATS // 5, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE),
        "remap of a large picture's edge": cv2.remap(large, FLOATS + 2900, FLOATS.T.reshape(48, 64) / 2 + 700, 1),
        "resize": cv2.resize(COLOUR, (20, 17), interpolation=cv2.INTER_AREA),
        "resize by a factor": cv2.resize(FLOATS, None, fx=2, fy=2),
        "resize of a large picture": cv2.resize(large, (70, 30), interpolation=cv2.INTER_AREA),
        "Sobel": cv2.Sobel(FLOATS, -1, 1, 0),
        "split": cv2.split(COLOUR),
        "warpAffine": cv2.warpAffine(BLOBS.astype(np.float32), WARP[:2], (20, 16), flags=inverse),
        "warpPerspective": cv2.warpPerspective(BLOBS, WARP, (40, 30), flags=inverse, borderMode=cv2.BORDER_REPLICATE),
    }
    for name, shape in network_inputs.items():
        cases[f"dnn {name}"] = Network(name).run(np.resize(FLOATS / 255, shape))
    return {name: np.asarray(value) for name, value in cases.items()}
