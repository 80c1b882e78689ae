#pragma once

#include <cstdint>

#include <sheaf/gl/target.hpp>

namespace sheaf {

/// One frame of a device, which ends when this object does: its work goes to the GPU, and a window shows it.
class Frame {
public:
    Frame(Frame&& other) noexcept;
    Frame& operator=(Frame&&) = delete;
    ~Frame();

    const Target& target() const { return target_; }

    /// Counts from 0.
    std::uint64_t index() const { return index_; }

    /// The seconds from the beginning of the frame before to the beginning of this one; 0 for the first.
    float delta_seconds() const { return delta_seconds_; }

private:
    friend class Device;
    Frame(Target target, std::uint64_t index, float delta_seconds);

    Target target_;
    std::uint64_t index_;
    float delta_seconds_;
    bool open_ = true;
};

}  // namespace sheaf
