#pragma once

#include "watch/layer/calls.hpp"
#include "watch/layer/lookup.hpp"

/// Exports `name`, which calls the real function while the object that the last argument makes is alive.
/// That argument can use the parameters, and `caller`.
#define SHEAF_HOOK(Result, name, parameters, arguments, ...)                      \
    extern "C" [[gnu::visibility("default")]] Result name parameters {            \
        static auto* const real = find_real_as<Result parameters>(#name);         \
        [[maybe_unused]] const Caller caller{#name, __builtin_return_address(0)}; \
        [[maybe_unused]] const auto call = __VA_ARGS__;                           \
        return real arguments;                                                    \
    }

/// The same for `name`, and for `name` with an extension's `suffix`.
#define SHEAF_HOOKS(suffix, Result, name, ...) \
    SHEAF_HOOK(Result, name, __VA_ARGS__)      \
    SHEAF_HOOK(Result, name##suffix, __VA_ARGS__)
