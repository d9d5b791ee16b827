// We draw none of Dear ImGui's tables or columns, so cmake/Module.cmake leaves imgui_tables.cpp out. The rest of ImGui
// refers to it all the same, to end or tidy tables that were never begun.
#include <imgui_internal.h>

namespace ImGui {

void EndTable() {}
void EndColumns() {}
void PushColumnsBackground() {}
void PopColumnsBackground() {}
void TablePushBackgroundChannel() {}
void TablePopBackgroundChannel() {}
void TablePushColumnChannel(int) {}
void TablePopColumnChannel() {}
void TableEndRow(ImGuiTable*) {}
void TableEndCell(ImGuiTable*) {}
void TableGcCompactTransientBuffers(ImGuiTable*) {}
void TableGcCompactTransientBuffers(ImGuiTableTempData*) {}
void TableGcCompactSettings() {}
void TableSettingsAddSettingsHandler() {}

}  // namespace ImGui

// Only its settings file and its text fields are read with sscanf, and we have neither.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker fixes this name.
extern "C" int __wrap_sscanf(const char*, const char*, ...) { return 0; }
