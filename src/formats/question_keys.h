#pragma once

// A question as a link or an element's attributes give it. docs/embedding.md describes the keys.

#include <string>
#include <vector>

#include "formats/link.h"
#include "model/question.h"

namespace reglab {

/// In characters, for each of a question's texts: what it asks, an option, a reason and the answer.
inline constexpr int kLongestQuestionText = 600;
inline constexpr int kMostOptions = 8;

/// A bad key gets a notice and is left out. Past a limit, the whole question is.
Question read_question(const Session& session, const Attributes& attributes, Notices& notices);

/// What the key `guessed` holds for this question: nothing until the reader has committed.
std::string write_guessed(const Question& question);

/// A blank guess for each key that `guess` can name.
std::vector<Guess> guessable(const Session& session);

}  // namespace reglab
