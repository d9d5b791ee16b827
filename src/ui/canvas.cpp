#include "ui/canvas.h"

#include <imgui_internal.h>

#include <cmath>
#include <utility>

#include "controls/control_input.h"
#include "model/slider.h"

namespace reglab {
namespace {

/// ImGui rounds the pointer down to whole units, so give it fine ones.
constexpr float kUnitsPerPixel = 4;
constexpr float kExtent = 1 << 15;

ImVec2 to_units(Point point) { return ImVec2(point.x, point.y) * kUnitsPerPixel; }

Point mouse() { return Point{ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y} * (1 / kUnitsPerPixel); }

Point pixel_of(const Scene& scene, const Handle& handle) {
  return scene.surfaces[handle.surface].frame.pixel(handle.value);
}

std::optional<int> nearest_handle(const Scene& scene, double reach) {
  std::optional<int> nearest;
  double least = INFINITY;
  for (int index = 0; std::cmp_less(index, scene.handles.size()); ++index) {
    const Handle& handle = scene.handles[index];
    const double away = distance(pixel_of(scene, handle), mouse());
    // A switch is a box, which a mouse can hit anywhere.
    const double most = handle.form == Handle::Form::kSwitch ? kTouchReach + 4 : reach;
    if (handle.form == Handle::Form::kPen || away > std::min(least, most)) continue;
    least = away;
    nearest = index;
  }
  return nearest;
}

}  // namespace

Canvas::Canvas(Fonts& fonts) : fonts_(fonts), context_(ImGui::CreateContext(&fonts.atlas())) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  io.ConfigInputTrickleEventQueue = false;
  io.DisplaySize = {kExtent, kExtent};
  io.MouseDragThreshold = 3 * kUnitsPerPixel;
  io.MouseDoubleClickMaxDist = 12 * kUnitsPerPixel;
  io.MouseDoubleClickTime = 0.4F;
  ImGui::GetStyle().CircleTessellationMaxError = 0.1F;
}

Canvas::~Canvas() { ImGui::DestroyContext(context_); }

void Canvas::begin_frame(double elapsed) {
  ImGui::GetIO().DeltaTime = static_cast<float>(std::max(elapsed, 1e-6));
  fonts_.new_frame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({kExtent, kExtent});
  ImGui::Begin("figure", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoSavedSettings);
}

bool Canvas::behave(const Target& target, const Rect& rect) {
  const ImGuiID id = ImHashStr(target.key.c_str(), 0, target.index + 1);
  const ImRect bounds(to_units({rect.x, rect.y}), to_units({rect.right(), rect.bottom()}));
  ImGui::ItemAdd(bounds, id);
  bool hovered = false;
  bool held = false;
  const bool clicked = ImGui::ButtonBehavior(bounds, id, &hovered, &held);
  if (hovered) interaction_.hovered = target;
  if (held) interaction_.held = target;
  return clicked;
}

void Canvas::handle_control(const Control& control, Session& session) {
  if (control.widget == Widget::kSegments) {
    const std::vector<Rect> segments = control.segments();
    for (int index = 0; std::cmp_less(index, segments.size()); ++index) {
      if (behave({control.key, index}, segments[index]))
        apply_input(control, {.text = control.parameter->choices[index].key}, session);
    }
    return;
  }
  const bool clicked = behave({control.key}, control.reach());
  if (control.slides() && interaction_.held == Target{control.key}) {
    const Rect track = control.track();
    const double share = Range{}.clamp((mouse().x - track.x) / track.width);
    apply_input(control, {.position = Slider(*control.parameter).positions().at(share)}, session);
  } else if (clicked) {
    apply_input(control, {}, session);
  }
}

void Canvas::handle_step_charts(const Control& timeline, Session& session) {
  // A drag keeps the chart that it began on, which may give way to a message at some steps.
  const Target target{timeline.key, 1};
  if (was_held_ != target) {
    const std::vector<Frame>& charts = view_.scene.step_charts;
    const auto under = std::ranges::find_if(charts, [](const Frame& chart) { return chart.area.contains(mouse()); });
    if (under == charts.end()) return;
    step_chart_ = *under;
  }
  behave(target, step_chart_.area);
  if (interaction_.held == target) session.adjust({timeline.key, std::round(step_chart_.value(mouse()).x)});
}

void Canvas::handle_pads(Session& session) {
  for (int index = 0; std::cmp_less(index, view_.scene.surfaces.size()); ++index) {
    const Surface& surface = view_.scene.surfaces[index];
    if (!surface.pad) continue;
    const Target target{"pad", index};
    behave(target, surface.frame.area);
    if (interaction_.held == target)
      session.set(session.figure().stroke(surface.frame.value(mouse()), was_held_ != target));
  }
}

void Canvas::handle_guess(const PointerEvent& event, const Session& session, Guess& guess) {
  const Target target{"guess"};
  const GuessPlace* place = place_of(view_.scene, guess);
  if (!guess.open || !place) return;
  // A point on the same plot can still be picked up.
  const bool holding = was_held_ == target;
  if (!holding && !event.swipe && nearest_handle(view_.scene, kMouseReach)) return;
  // A stroke may begin just outside the axes.
  behave(target, place->frame.area.inset(-kMouseReach, -kMouseReach));
  if (interaction_.held != target) return;
  stroke_guess(guess, session, view_.scene, holding ? stroked_to_ : mouse(), mouse());
  stroked_to_ = mouse();
}

void Canvas::handle_points(const PointerEvent& event, Session& session) {
  const Scene& scene = view_.scene;
  const Figure& figure = session.figure();
  const bool holding = was_held_.key == "handle" && std::cmp_less(was_held_.index, scene.handles.size());
  if (const auto index = holding ? was_held_.index : nearest_handle(scene, event.touch ? kTouchReach : kMouseReach)) {
    const Handle& handle = scene.handles[*index];
    if (handle.form == Handle::Form::kSwitch) {
      if (behave({"switch", *index}, square_around(mouse(), 2))) session.set(figure.toggle(handle.id));
      return;
    }
    // Removing waits for the release, since a second press may be the start of a drag.
    const bool clicked = behave({"handle", *index}, square_around(mouse(), 2));
    if (clicked && ImGui::GetIO().MouseClickedLastCount[0] == 2 && !ImGui::IsMouseDragPastThreshold(0)) {
      interaction_ = {};
      session.set(figure.remove(handle.id));
    }
    if (interaction_.held.key != "handle") return;
    if (!holding) grip_ = pixel_of(scene, handle) - mouse();
    if (ImGui::IsMouseDragging(0)) {
      session.set(figure.drag(handle.id, scene.surfaces[handle.surface].frame.value(mouse() + grip_)));
    }
    if (holding) return;
  }
  for (int index = 0; std::cmp_less(index, scene.surfaces.size()); ++index) {
    const Surface& surface = scene.surfaces[index];
    if (surface.clickable && behave({"surface", index}, surface.frame.area) && !ImGui::IsMouseDragPastThreshold(0)) {
      session.set(session.figure().click(surface.frame.value(mouse())));
    }
  }
}

void Canvas::handle(const PointerEvent& event, Session& session, Guess& guess) {
  ImGui::SetCurrentContext(context_);
  const ImVec2 at = event.at ? to_units(*event.at) : ImVec2(-FLT_MAX, -FLT_MAX);
  ImGui::GetIO().AddMousePosEvent(at.x, at.y);
  ImGui::GetIO().AddMouseButtonEvent(0, event.down);
  begin_frame(event.seconds - std::exchange(last_seconds_, event.seconds));
  // A change that the figure refuses throws, and the frame must still end.
  struct Ending {
    ~Ending() {
      ImGui::End();
      ImGui::EndFrame();
    }
  } const ending;

  was_held_ = interaction_.held;
  interaction_ = {.pointer = event.at, .touch = event.touch};
  handle_guess(event, session, guess);
  // A finger's last place stays on as a hover card, which would cover its guess and then the answer.
  if (guess.open && event.touch) interaction_.pointer.reset();
  for (const Control& control : view_.controls) {
    if (!control.enabled || (event.swipe && !control.slides())) continue;
    handle_control(control, session);
    if (control.widget == Widget::kTimeline) handle_step_charts(control, session);
  }
  if (event.swipe) return;
  handle_pads(session);
  handle_points(event, session);
}

Painting Canvas::paint(const Session& session, const ViewOptions& options, const Theme& theme, double ratio,
                       Target focused) {
  interaction_.focused = std::move(focused);
  view_ = compose(session, options, interaction_);
  return paint(view_.scene, theme, ratio);
}

Painting Canvas::paint(const Scene& scene, const Theme& theme, double ratio) {
  ImGui::SetCurrentContext(context_);
  begin_frame(0);
  // This frame has no items, and ImGui would take that for the end of a drag.
  ImGui::KeepAliveID(context_->ActiveId);
  ImDrawList* list = ImGui::GetWindowDrawList();
  Painting painting{list, reglab::paint(*list, scene, theme, ratio, fonts_)};
  ImGui::End();
  ImGui::EndFrame();
  return painting;
}

const char* Canvas::cursor() const {
  const std::string& key = interaction_.held.key.empty() ? interaction_.hovered.key : interaction_.held.key;
  if (key == "handle") return interaction_.held.key.empty() ? "grab" : "grabbing";
  if (key == "pad") return "cell";
  if (key == "step") return "ew-resize";
  return key.empty() ? "" : key == "surface" || key == "guess" ? "crosshair" : "pointer";
}

}  // namespace reglab
