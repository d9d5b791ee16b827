#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "model/figure.h"

namespace reglab {

/// Whole sentences, one after another. Empty ones are left out.
inline std::string join_sentences(std::initializer_list<std::string_view> sentences) {
  std::string text;
  for (const std::string_view sentence : sentences) {
    if (!text.empty() && !sentence.empty()) text += ' ';
    text += sentence;
  }
  return text;
}

/// Adds a statement, unless it is empty.
inline void say(std::vector<Statement>& statements, std::string sentence, Keys reveals = {}) {
  if (!sentence.empty()) statements.push_back({std::move(sentence), std::move(reveals)});
}

/// The same readout, out of the strip because the drawing prints it.
inline Readout on_drawing(Readout readout) {
  readout.drawn = std::exchange(readout.text, "");
  return readout;
}

/// A title, to be spoken.
inline std::string as_sentence(std::string_view title) { return fill("{}.", {title}); }

}  // namespace reglab
