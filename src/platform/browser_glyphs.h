#pragma once

struct ImFontLoader;

namespace reglab {

/// Has the browser rasterise characters that our font lacks, so that a reader's column names show in any script.
const ImFontLoader* browser_glyphs();

}  // namespace reglab
