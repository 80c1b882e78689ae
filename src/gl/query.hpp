#pragma once

#include "gl/name.hpp"

namespace sheaf::gl {

enum class QueryKind { timestamp, any_samples };

/// A question that the GPU answers later.
class Query {
public:
    Query(Context& context, QueryKind kind);

    /// Asks for the time, in nanoseconds, at which the GPU gets here.
    void stamp() const;

    /// Asks whether any sample that is drawn between the two calls passes the depth test.
    void begin() const;
    static void end();

    /// Call this only once `FrameQueue::finished` holds for the frame that asked. Before then even asking whether
    /// the answer is there can block.
    std::uint64_t result() const;

private:
    Name name_;
};

}  // namespace sheaf::gl
