"""Convert a folder with one of the peers. It runs in their environment: peers.py TOOL PDF_DIR MD_DIR"""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path


def converter(tool: str) -> Callable[[str], str]:
    module = import_module(tool.replace("-", "_"))
    if tool == "liteparse":
        parser = module.LiteParse(output_format="markdown", ocr_enabled=False, quiet=True)
        return lambda path: parser.parse(path).text
    if tool == "pdf-inspector":
        return lambda path: module.process_pdf(path).markdown
    return lambda path: module.to_markdown(path, use_ocr=False, header=False, footer=False)


def main(tool: str, pdfs: str, out: str) -> None:
    convert = converter(tool)
    for pdf in sorted(Path(pdfs).glob("*.pdf")):
        try:
            (Path(out) / f"{pdf.stem}.md").write_text(convert(str(pdf)) or "", encoding="utf-8")
        except Exception as error:  # scored as an empty output
            print(f"{tool} failed on {pdf.name}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
