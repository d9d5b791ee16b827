#pragma once

#include "api/open_figures.h"

namespace reglab {

/// Brings the question up to date with the figure, and the figure's veil and drawn guess with the question.
void follow_question(OpenFigure& figure);

/// See QuestionStatus in web/bridge/types.ts.
Json question_json(const Question& question, const Session& session);

}  // namespace reglab
