#include "gl/ledger.hpp"

#include <algorithm>

#include "gl/formats.hpp"

namespace sheaf::gl {

void Ledger::begin_frame(FrameProfile& frame) {
    frame_ = &frame;
    drawn_textures_.clear();
    // One frame in eight, and never the one in eight that a software driver slows down to time its passes.
    surveying_ = frame.index % 8 == 1;
    if (surveying_) frame.submission.emplace();
}

void Ledger::end_frame() {
    if (surveying_) census_.conclude(*frame_->submission);
}

void Ledger::begin_pass() {
    draws_before_ = frame_->counters.draw_calls;
    read_textures_ = {};
    read_formats_ = {};
    if (surveying_) start_ = Clock::now();
}

void Ledger::end_pass() {
    if (surveying_) frame_->submission->draw_ms += to_milliseconds(Clock::now() - start_);
    PassTime& pass = frame_->passes.back();
    pass.draws = frame_->counters.draw_calls - draws_before_;
    pass.reads = read_formats_;
    if (pass.size.x > 0 && pass.draws > 0) pass.format = traits_of(target_format_).name;
}

void Ledger::draw_into(const Framebuffer& framebuffer) {
    target_format_ = framebuffer.format();
    const std::uint32_t texture = framebuffer.color_texture();
    if (drawn_textures_.size() < most_drawn_textures && std::ranges::count(drawn_textures_, texture) == 0) {
        drawn_textures_.push_back(texture);
    }
}

void Ledger::read(const Texture& texture) {
    if (std::ranges::count(drawn_textures_, texture.name()) == 0) return;
    auto* const slot =
        std::ranges::find_if(read_textures_, [&](auto name) { return name == 0 || name == texture.name(); });
    if (slot == read_textures_.end()) return;
    *slot = texture.name();
    read_formats_.at(slot - read_textures_.begin()) = traits_of(texture.shape().format).name;
}

}  // namespace sheaf::gl
