#pragma once

#include <string>
#include <string_view>

#include <sheaf/profile/capture.hpp>

namespace sheaf {

/// Appends the first lines of a capture file to `text`.
void encode_header(std::string& text, const CaptureInfo& info);

/// Appends a frame's lines, with times counted from `origin`. Allocates only if `text` must grow.
void encode_frame(std::string& text, const FrameProfile& frame, Clock::time_point origin);

/// Appends a line that gives `name` to every call site whose caller was written as `address`.
void encode_symbol(std::string& text, std::string_view address, std::string_view name);

/// Appends the mark of a capture that was not cut short.
void encode_end(std::string& text);

}  // namespace sheaf
