#pragma once

#include <memory>

#include <sheaf/assets/image.hpp>

namespace sheaf {

namespace gl {
class Download;
}

/// A target's pixels on their way back from the GPU, from `Target::read_later`.
class Readback {
public:
    /// Whether `image` would return without waiting. This never waits.
    bool ready() const;

    /// The pixels. Before they are `ready` this waits, and counts as a blocking read.
    Image image() const;

private:
    friend class Target;
    explicit Readback(std::shared_ptr<gl::Download> download) : download_(std::move(download)) {}

    std::shared_ptr<gl::Download> download_;
};

}  // namespace sheaf
