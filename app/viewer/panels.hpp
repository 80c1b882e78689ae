#pragma once

#include <string>

#include "subjects/subject.hpp"

namespace sheaf::app {

inline constexpr const char* viewer_keys =
    "drag        orbit, look or pan\n"
    "right drag  slide a model\n"
    "wheel       zoom, or flying speed\n"
    "W A S D Q E fly; Shift is faster\n"
    "clicks      break, pick, place a block\n"
    "Tab         next type of block\n"
    "Home        back to the first view\n"
    "Space       pause\n"
    "1 to 9      flip an optimisation\n"
    "0           all of them off, or on\n"
    "C           next culling mode\n"
    "F, B        freeze culling; bounds\n"
    "R           reload the file\n"
    "F1, F3      panels; overlay\n"
    "F11, F12    full screen; screenshot\n"
    "Esc         quit";

/// The widgets that change the switches and, for a scene, its view, sun and clip. Call it within an ImGui frame.
void show_panels(Switches& switches, subjects::Subject& subject);

/// A line at the foot of the window. Call it within an ImGui frame.
void show_notice(const std::string& text);

}  // namespace sheaf::app
