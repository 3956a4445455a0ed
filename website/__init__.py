"""Builds the site: the page, answered inside the browser. It is not installed with the package.

    Pyodide                     runs Python in a worker, from a snapshot of its memory (snapshot.py)
    NumPy, charset-normalizer   come from PyPI. NumPy's is a release candidate, the first built for Pyodide there
    OpenCV.js                   does the image operations, behind python/cv2.py
    ONNX Runtime                runs the networks, behind static/networks.js, from a snapshot too (sessions.py)
    PDFium                      draws PDFs, behind static/pdf.js
    The browser                 decodes and encodes pictures, behind python/browser_pictures.py

OpenCV.js and ONNX Runtime start with only the functions that reading needs (rehearsal.py).
package.json and requirements.txt pin them. Pyodide's snapshots and ONNX Runtime's synchronous functions are no public
interfaces, so run `make test-site` after changing a version. Pyodide 314.0.8 has lost a guard that iPhones need.

Code that runs in a browser may use only the cv2 functions that the bridge has, and none while it is being imported.
WebAssembly never gives memory back, and browsers collect pixels late, each in its own way. So pictures cross in strips
and are freed by hand (static/memory.js). Run `benchmarks.visit` in each browser after a change to static/.
"""
