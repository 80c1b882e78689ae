#pragma once

#include "gl/name.hpp"

namespace sheaf::gl {

/// Signals when the GPU has finished everything that was asked of it before the fence was made.
class Fence {
public:
    Fence() = default;
    explicit Fence(Context& context);

    /// Never waits.
    bool signalled() const;
    void wait() const;

private:
    Name name_;
};

}  // namespace sheaf::gl
