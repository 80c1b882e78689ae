#include "profile/capture_encoder.hpp"

#include <charconv>
#include <cmath>

#include "profile/capture_format.hpp"

namespace sheaf {
namespace {

void encode_field(std::string& text, std::string_view value) {
    text += '\t';
    for (const char c : value) text += c == '\t' || c == '\n' || c == '\r' ? ' ' : c;
}

/// A figure that was not measured is an empty field.
void encode_field(std::string& text, double value) {
    text += '\t';
    if (!std::isfinite(value)) return;
    std::array<char, 32> digits{};
    const double to_the_nanosecond = std::round(value * 1e6) / 1e6;
    const auto [end, failure] = value == std::trunc(value) && std::abs(value) < 1e18
                                    ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(value))
                                    : std::to_chars(digits.begin(), digits.end(), to_the_nanosecond);
    text.append(digits.begin(), end);
}

void encode_field(std::string& text, std::integral auto value) {
    encode_field(text, static_cast<double>(value));
}

void encode_field(std::string& text, const decltype(PassTime::reads)& formats) {
    text += '\t';
    for (const char* format : formats) {
        if (!format) break;
        if (text.back() != '\t') text += ',';
        text += format;
    }
}

void encode_line(std::string& text, std::string_view kind, const auto&... fields) {
    text += kind;
    (encode_field(text, fields), ...);
    text += '\n';
}

}  // namespace

void encode_header(std::string& text, const CaptureInfo& info) {
    encode_line(text, capture_magic, capture_version);
    for (const auto& [name, member] : info_fields) encode_line(text, "info", name, info.*member);
    encode_line(text, "resolution", info.resolution.x, info.resolution.y);
    for (const auto& [name, value] : info.settings) encode_line(text, "setting", name, value);
    text += "columns\tstart_ms";
    for (const FrameColumn& column : frame_columns) encode_field(text, column.name);
    text += '\n';
}

void encode_frame(std::string& text, const FrameProfile& frame, Clock::time_point origin) {
    for (const PassTime& pass : frame.passes) {
        encode_line(text, "pass", pass.name, pass.size.x, pass.size.y, pass.gpu_ms.value_or(not_measured), pass.format,
                    pass.reads, pass.layers, pass.range_m, pass.draws, pass.vertices, pass.fragments);
    }
    for (const ZoneTime& zone : frame.zones) {
        encode_line(text, "zone", zone.name, zone.thread, to_milliseconds(zone.start - origin),
                    to_milliseconds(zone.end - zone.start));
    }
    for (const CallSite& site : frame.sites) {
        encode_line(text, site.kind == CallKind::draw ? "draw" : "stall", site.function, site.caller, site.calls,
                    site.ms);
    }
    // This line comes last, so that a file cut anywhere holds no part of a frame as if it were the whole.
    text += "frame";
    encode_field(text, to_milliseconds(frame.start - origin));
    for (const FrameColumn& column : frame_columns) encode_field(text, column.of(frame));
    text += '\n';
}

void encode_symbol(std::string& text, std::string_view address, std::string_view name) {
    encode_line(text, "symbol", address, name);
}

void encode_end(std::string& text) {
    encode_line(text, "end");
}

}  // namespace sheaf
