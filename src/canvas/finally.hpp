#pragma once

#include <utility>

namespace sheaf::canvas {

/// Calls a function as the enclosing block ends, however it ends.
template <typename Function>
class Finally {
public:
    explicit Finally(Function function) : function_(std::move(function)) {}
    ~Finally() { function_(); }
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;

private:
    Function function_;
};

}  // namespace sheaf::canvas
