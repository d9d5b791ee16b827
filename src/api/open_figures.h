#pragma once

#include "api/call.h"
#include "controls/view.h"
#include "formats/link.h"
#include "model/question.h"

namespace reglab {

/// A figure that the page has made with "figure.open".
struct OpenFigure {
  Session session;
  ViewOptions options;
  Question question;
};

/// Returns its id.
std::int64_t add_figure(OpenFigure figure);
OpenFigure& figure_with_id(std::int64_t id);
inline OpenFigure& figure_argument(const Call& call) { return figure_with_id(call.integer("id", 1, INT32_MAX)); }
/// That figure's options, with any that the call gives in place of its own.
ViewOptions view_argument(const Call& call, Notices* notices = nullptr);
/// The call's `attributes`: an object of texts, by the keys of formats/attribute_keys.json.
Attributes attributes_argument(const Call& call);
/// The call's `theme`: "light", "dark", or [paper, ink] for forced colours.
Theme theme_argument(const Call& call);

/// Replaces its whole state, and returns its status.
Json load(OpenFigure& figure, const Changes& changes, Notices& notices);

/// What every call that can change a figure returns. See Status in web/bridge/types.ts.
Json status_of(OpenFigure& figure, const Notices& notices = {});
/// Where the native controls go, and what they say. See Layout in web/bridge/types.ts.
Json layout_of(const View& view);

}  // namespace reglab
