#pragma once

#include <imgui.h>

#include <optional>

#include "controls/view.h"
#include "ui/painter.h"

namespace reglab {

struct PointerEvent {
  /// In CSS pixels. Absent when the pointer has left.
  std::optional<Point> at;
  bool down = false;
  bool touch = false;
  /// A finger that slid sideways from where it landed. It can move a slider, a timeline or a guess, and nothing else.
  bool swipe = false;
  double seconds = 0;
};

struct Painting {
  const ImDrawList* list;
  std::vector<const Field*> fields;
};

/// One figure's Dear ImGui context. Each pointer event gets an ImGui frame of its own that draws nothing, so the state
/// changes at once and the next animation frame shows it.
class Canvas {
 public:
  explicit Canvas(Fonts& fonts);
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  /// Gives the controls and handles of the last painting their behaviour.
  void handle(const PointerEvent& event, Session& session, Guess& guess);
  /// The result lasts until the next call on any canvas.
  Painting paint(const Session& session, const ViewOptions& options, const Theme& theme, double ratio, Target focused);

  /// Paints another scene, for export, and leaves the controls as they are.
  Painting paint(const Scene& scene, const Theme& theme, double ratio);

  [[nodiscard]] const View& view() const { return view_; }
  /// As CSS names it.
  [[nodiscard]] const char* cursor() const;
  [[nodiscard]] bool over_guess() const { return interaction_.hovered.key == "guess"; }

 private:
  void begin_frame(double elapsed);
  /// Returns whether it was clicked, and notes whether it is hovered or held.
  bool behave(const Target& target, const Rect& rect);
  void handle_control(const Control& control, Session& session);
  void handle_step_charts(const Control& timeline, Session& session);
  void handle_pads(Session& session);
  void handle_guess(const PointerEvent& event, const Session& session, Guess& guess);
  void handle_points(const PointerEvent& event, Session& session);

  Fonts& fonts_;
  ImGuiContext* context_;
  View view_;
  Interaction interaction_;
  double last_seconds_ = 0;
  /// From the pointer to the handle that it holds.
  Point grip_;
  /// The chart that the pointer is over, or holds.
  Frame step_chart_;
  Target was_held_;
  /// Where the stroke of a guess had got to.
  Point stroked_to_;
};

}  // namespace reglab
