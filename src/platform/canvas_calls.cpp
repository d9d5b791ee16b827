// The calls that need a browser: the page's one GL context, and each figure's canvas.
#include <map>
#include <optional>

#include "api/open_figures.h"
#include "platform/browser_text.h"
#include "platform/context.h"
#include "platform/renderer.h"

namespace reglab {
namespace {

Fonts& fonts() {
  static Fonts shared(browser_text_rasterizer());
  return shared;
}

struct Graphics {
  Context context;
  Renderer renderer{fonts().atlas()};
};

std::optional<Graphics> graphics;
std::map<std::int64_t, Canvas> canvases;
Painting painting;

Canvas& canvas_argument(const Call& call) {
  return canvases.try_emplace(call.integer("id", 1, INT32_MAX), fonts()).first->second;
}

const Registration kStart("graphics.start", [](Call& /*call*/) -> Json {
  graphics.emplace();
  return nullptr;
});

const Registration kStop("graphics.stop", [](Call& /*call*/) -> Json {
  graphics.reset();
  return nullptr;
});

/// Lays a figure out and fills its draw list. The page then sizes the hidden canvas, and calls "graphics.render".
const Registration kPaint("canvas.paint", [](Call& call) {
  const OpenFigure& figure = figure_argument(call);
  Canvas& canvas = canvas_argument(call);
  painting = canvas.paint(figure.session, figure.options, theme_argument(call), call.number("ratio"),
                          {call.text("focus"), static_cast<int>(call.number("focusIndex", 0))});
  return layout_of(canvas.view());
});

/// The same for the picture that is exported.
const Registration kPicture("canvas.picture", [](Call& call) {
  static View picture;
  const OpenFigure& figure = figure_argument(call);
  picture.scene = compose_picture(figure.session, view_argument(call));
  painting = canvas_argument(call).paint(picture.scene, theme_argument(call), call.number("ratio"));
  return layout_of(picture);
});

const Registration kRender("graphics.render", [](Call& call) -> Json {
  graphics.value().renderer.render(painting, theme_argument(call), static_cast<int>(call.number("width")),
                                   static_cast<int>(call.number("height")));
  return nullptr;
});

const Registration kPointer("canvas.pointer", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  Canvas& canvas = canvas_argument(call);
  PointerEvent event{.down = call.flag("down", false),
                     .touch = call.flag("touch", false),
                     .swipe = call.flag("swipe", false),
                     .seconds = call.number("seconds")};
  if (call.has("x")) event.at = Point{call.number("x"), call.number("y")};
  canvas.handle(event, figure.session, figure.question.guess);
  Json status = status_of(figure);
  status["cursor"] = canvas.cursor();
  status["overGuess"] = canvas.over_guess();
  return status;
});

const Registration kClose("canvas.close",
                          [](Call& call) -> Json { return canvases.erase(call.integer("id", 1, INT32_MAX)); });

}  // namespace
}  // namespace reglab
