"""Sphinx settings for `make site`. The source folder is the whole project, so links work as they do on disk."""

import sys
from importlib import metadata
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

project = html_title = "yoloaug"
release = metadata.version("yoloaug")
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "tools.site"]

root_doc = "docs/index"
include_patterns = ["README.md", "CONTRIBUTING.md", "docs/*.md", "notebooks/*.ipynb", "data/CREDITS.md"]
exclude_patterns = [".*", "**/.*", "build"]

myst_enable_extensions = ["dollarmath", "amsmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
nb_execution_mode = "off"  # nbval has checked the stored outputs
nb_code_prompt_show, nb_code_prompt_hide = "Show the solution", "Hide the solution"
nb_merge_streams = True
smartquotes = False

autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
napoleon_use_ivar = True
napoleon_use_rtype = False
default_role = "literal"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["site.css", "../build/mathjax"]
html_css_files = ["site.css"]
html_copy_source = html_show_copyright = False
html_show_search_summary = False  # a page opened from disk may not fetch the others
mathjax_path = "tex-svg-full.js"  # one file that needs no fonts
