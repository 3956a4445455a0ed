// Draws the pages of a PDF with PDFium, and answers as pipeline/inputs/pdf_renderer.py does.
//
// PDFium is loaded for each PDF and let go afterwards, so that its memory does not stay. It cannot be interrupted, so
// the page is told when it begins. If it takes too long, the page ends this worker and asks another.

/**
 * @typedef {{page: number | null, long_side: number, max_pixels: number, max_side: number}} Request
 * @typedef {{text: string, box: number[], is_form_field: boolean}} Field
 */

const HEAD_BYTES = 1024;
const MAX_TYPED_LENGTH = 20;
const MAX_NESTING = 15;
const SCRATCH_BYTES = 2048;
const WHITE = 0xffffffff;

// These are PDFium's own numbers.
const PASSWORD_ERROR = 4;
const [IMAGE_OBJECT, FORM_OBJECT] = [3, 5];
const [FREE_TEXT, WIDGET] = [3, 20];
const [COMBO_BOX, LIST_BOX, TEXT_FIELD] = [4, 5, 6];
const HIDDEN = 2;
const READ_ONLY = 1;
const BGR = 2;
const WITH_ANNOTATIONS = 1;

/** @type {Renderer | undefined} */
let renderer;

/** What Python may call, by its name there. */
export const pdfServices = {
  ask_pdf_renderer: (/** @type {string} */ request, /** @type {number} */ seconds) =>
    renderer?.answer(JSON.parse(request), seconds),
};

/**
 * Load PDFium if a file is a PDF, since Python cannot wait for a promise.
 * @param {Uint8Array} file
 * @param {number[]} slowPages Those that have run out of time before. Page 0 stands for opening the file.
 */
export async function preparePdf(file, slowPages) {
  if (!String.fromCharCode(...file.subarray(0, HEAD_BYTES)).includes("%PDF-")) return;
  const { init } = await import(new URL("pdfium/pdfium.js", import.meta.url).href);
  const library = await init({ locateFile: () => new URL("pdfium/pdfium.wasm", import.meta.url).href });
  renderer = new Renderer(library, file, slowPages);
}

export function forgetPdf() {
  renderer = undefined;
}

class Renderer {
  #pdfium;
  #file;
  #fileSize;
  #slowPages;
  /** The address at which PDFium writes its small results, and that of the last reply's pixels. */
  #scratch;
  #pixels = 0;
  /** PDFium's handles of what is being drawn. */
  #form = 0;
  #page = 0;

  /** @param {any} library @param {Uint8Array} file @param {number[]} slowPages */
  constructor(library, file, slowPages) {
    library.PDFiumExt_Init();
    this.#pdfium = library;
    this.#slowPages = slowPages;
    this.#scratch = this.#allocate(SCRATCH_BYTES);
    this.#fileSize = file.length;
    this.#file = this.#allocate(file.length);
    library.pdfium.HEAPU8.set(file, this.#file);
  }

  /**
   * Return a line of JSON and the pixels that go with it, or nothing if the page is known to take too long.
   * @param {Request} request
   * @param {number} seconds
   */
  answer(request, seconds) {
    const page = request.page ?? 0;
    if (this.#slowPages.includes(page)) return undefined;
    postMessage({ drawing: { page, seconds } });
    try {
      const reply = { bytes: 0, ...this.#open(request) };
      const pixels = this.#pdfium.pdfium.HEAPU8.subarray(this.#pixels, this.#pixels + reply.bytes);
      return { header: `${JSON.stringify(reply)}\n`, pixels };
    } catch (error) {
      // PDFium has crashed or run out of memory. As with the program, there is then no reply.
      console.warn(error);
      return { header: "", pixels: new Uint8Array() };
    } finally {
      postMessage({ drawing: null });
    }
  }

  /** @param {Request} request */
  #open(request) {
    const pdfium = this.#pdfium;
    const document = pdfium.FPDF_LoadMemDocument(this.#file, this.#fileSize, "");
    if (!document) return { error: pdfium.FPDF_GetLastError() === PASSWORD_ERROR ? "password" : "damaged" };
    const pages = pdfium.FPDF_GetPageCount(document);
    let reply;
    if (!pages) reply = { error: "no pages" };
    else if (request.page === null) reply = { pages };
    else reply = this.#openPage(document, request.page - 1, request);
    pdfium.FPDF_CloseDocument(document);
    return reply;
  }

  /** @param {number} document @param {number} index @param {Request} request */
  #openPage(document, index, request) {
    const pdfium = this.#pdfium;
    const page = (this.#page = pdfium.FPDF_LoadPage(document, index));
    if (!page) return { error: "damaged" };
    const settings = pdfium.PDFiumExt_OpenFormFillInfo();
    this.#form = pdfium.FPDF_GetFormType(document) && pdfium.PDFiumExt_InitFormFillEnvironment(document, settings);
    if (this.#form) pdfium.FORM_OnAfterLoadPage(page, this.#form);
    const reply = this.#drawPage(request);
    if (this.#form) pdfium.FORM_OnBeforeClosePage(page, this.#form);
    pdfium.FPDF_ClosePage(page);
    if (this.#form) pdfium.PDFiumExt_ExitFormFillEnvironment(this.#form);
    pdfium.PDFiumExt_CloseFormFillInfo(settings);
    return reply;
  }

  /** @param {Request} request */
  #drawPage(request) {
    const [pdfium, page] = [this.#pdfium, this.#page];
    for (const [width, height] of this.#listImageSizes(page, 0)) {
      if (width * height > request.max_pixels || Math.max(width, height) > request.max_side) {
        return { largest_image: [width, height] };
      }
    }
    const paper = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)];
    const scale = request.long_side / Math.max(...paper, 1);
    const size = paper.map((side) => Math.ceil(side * scale));
    const bytes = 3 * size[0] * size[1];
    if (!bytes) return { error: "no size" };
    pdfium.pdfium.wasmExports.free(this.#pixels);
    this.#pixels = this.#allocate(2 * bytes);
    this.#render(size, this.#pixels);
    const fields = this.#hideTypedText(size);
    if (fields.length) this.#render(size, this.#pixels + bytes);
    return { largest_image: [0, 0], size, paper_size: paper, fields, bytes: fields.length ? 2 * bytes : bytes };
  }

  /**
   * Yield the width and height of each image in the page, or in a group of objects that lies some levels deep in it.
   * @param {number} parent
   * @param {number} depth
   * @returns {Generator<number[]>}
   */
  *#listImageSizes(parent, depth) {
    const [pdfium, scratch] = [this.#pdfium, this.#scratch];
    const count = depth ? pdfium.FPDFFormObj_CountObjects(parent) : pdfium.FPDFPage_CountObjects(parent);
    for (let index = 0; index < count; index++) {
      const object = depth ? pdfium.FPDFFormObj_GetObject(parent, index) : pdfium.FPDFPage_GetObject(parent, index);
      const type = pdfium.FPDFPageObj_GetType(object);
      if (type === FORM_OBJECT && depth + 1 < MAX_NESTING) yield* this.#listImageSizes(object, depth + 1);
      if (type === IMAGE_OBJECT && pdfium.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4)) {
        yield this.#readNumbers("i32", 2);
      }
    }
  }

  /** @param {number[]} size @param {number} address */
  #render([width, height], address) {
    const pdfium = this.#pdfium;
    const bitmap = pdfium.FPDFBitmap_CreateEx(width, height, BGR, address, 3 * width);
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium.FPDF_RenderPageBitmap(bitmap, this.#page, 0, 0, width, height, 0, WITH_ANNOTATIONS);
    if (this.#form) pdfium.FPDF_FFLDraw(this.#form, bitmap, this.#page, 0, 0, width, height, 0, WITH_ANNOTATIONS);
    pdfium.FPDFBitmap_Destroy(bitmap);
  }

  /**
   * Hide each filled field and each short text box, and return its text and where it lies in the picture.
   * @param {number[]} size
   */
  #hideTypedText(size) {
    const [pdfium, page] = [this.#pdfium, this.#page];
    /** @type {Field[]} */
    const fields = [];
    for (let index = 0; index < pdfium.FPDFPage_GetAnnotCount(page); index++) {
      const annotation = pdfium.FPDFPage_GetAnnot(page, index);
      const flags = pdfium.FPDFAnnot_GetFlags(annotation);
      const text = flags & HIDDEN ? "" : this.#readTypedText(annotation).trim();
      if (text && text.length <= MAX_TYPED_LENGTH && pdfium.FPDFAnnot_GetRect(annotation, this.#scratch)) {
        const [left, top, right, bottom] = this.#readNumbers("float", 4);
        const [[x1, y1], [x2, y2]] = [this.#toPixels(size, left, top), this.#toPixels(size, right, bottom)];
        const box = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
        fields.push({ text, box, is_form_field: pdfium.FPDFAnnot_GetSubtype(annotation) === WIDGET });
        pdfium.FPDFAnnot_SetFlags(annotation, flags | HIDDEN);
      }
      pdfium.FPDFPage_CloseAnnot(annotation);
    }
    return fields;
  }

  /**
   * A field that cannot be changed is a part of the puzzle, so it has no typed text.
   * @param {number} annotation
   * @returns {string}
   */
  #readTypedText(annotation) {
    const [pdfium, form, scratch] = [this.#pdfium, this.#form, this.#scratch];
    const subtype = pdfium.FPDFAnnot_GetSubtype(annotation);
    pdfium.pdfium.setValue(scratch, 0, "i16");
    if (subtype === FREE_TEXT) {
      pdfium.FPDFAnnot_GetStringValue(annotation, "Contents", scratch, SCRATCH_BYTES);
    } else if (subtype === WIDGET && !form) {
      pdfium.FPDFAnnot_GetStringValue(annotation, "V", scratch, SCRATCH_BYTES);
    } else if (subtype === WIDGET) {
      const takesText = [TEXT_FIELD, COMBO_BOX, LIST_BOX].includes(pdfium.FPDFAnnot_GetFormFieldType(form, annotation));
      const isFixed = pdfium.FPDFAnnot_GetFormFieldFlags(form, annotation) & READ_ONLY;
      if (takesText && !isFixed) pdfium.FPDFAnnot_GetFormFieldValue(form, annotation, scratch, SCRATCH_BYTES);
    }
    return pdfium.pdfium.UTF16ToString(scratch);
  }

  /** @param {number[]} size @param {number} x @param {number} y */
  #toPixels(size, x, y) {
    this.#pdfium.FPDF_PageToDevice(this.#page, 0, 0, ...size, 0, x, y, this.#scratch, this.#scratch + 4);
    return this.#readNumbers("i32", 2);
  }

  /** @param {"i32" | "float"} type @param {number} count @returns {number[]} */
  #readNumbers(type, count) {
    return Array.from({ length: count }, (_, index) => this.#pdfium.pdfium.getValue(this.#scratch + 4 * index, type));
  }

  /** @param {number} bytes @returns {number} */
  #allocate(bytes) {
    const address = this.#pdfium.pdfium.wasmExports.malloc(bytes);
    if (!address) throw new RangeError(`PDFium has no room for ${bytes} bytes.`);
    return address;
  }
}
