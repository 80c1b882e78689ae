#pragma once

#include <random>

namespace sheaf::subjects {

/// Seeded random choices for the demos.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(engine_); }
    /// Both ends can come up.
    int between(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
    bool chance(float probability) { return between(0.0F, 1.0F) < probability; }

    template <typename Choices>
    auto pick(const Choices& choices) {
        return choices[between(0, static_cast<int>(choices.size()) - 1)];
    }

    std::mt19937& engine() { return engine_; }

private:
    std::mt19937 engine_;
};

}  // namespace sheaf::subjects
