#include <algorithm>
#include <unordered_map>

#include <sheaf/core/error.hpp>
#include <sheaf/verify/verify.hpp>

#include "verify/blocks.hpp"

namespace sheaf {
namespace {

/// An object counts as missing if it fills a block of differing pixels and most of its pixels differ. Some may match
/// what is behind it by chance; and a few differ in a neighbour, where the missing object's shadow fell.
std::size_t count_pop_ins(const VerifyReport::Pictures& pictures, const ObjectMap& objects) {
    if (objects.size() != pictures.plain.pixels.size()) throw Error("an object map must cover the whole target");
    struct Evidence {
        std::size_t pixels = 0;
        std::size_t differing = 0;
        bool fills_block = false;
    };
    std::unordered_map<std::uint32_t, Evidence> evidence;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (objects[i] == 0) continue;
        const auto is_lost = [&](std::size_t pixel) {
            return objects[pixel] == objects[i] &&
                   pixels_differ(pictures.fast.pixels[pixel], pictures.plain.pixels[pixel]);
        };
        Evidence& object = evidence[objects[i]];
        ++object.pixels;
        object.differing += is_lost(i) ? 1 : 0;
        object.fills_block |= fills_block(pictures.plain.size, i, is_lost);
    }
    return std::ranges::count_if(evidence, [](const auto& entry) {
        return entry.second.fills_block && entry.second.differing * 2 > entry.second.pixels;
    });
}

FrameCost draw_and_measure(const Specimen& specimen, const Target& target, int frame, Color clear_color) {
    const Clock::time_point start = Clock::now();
    specimen.draw(specimen.device.begin_frame(target, clear_color).target(), frame);
    specimen.device.finish();
    const Counters& counters = specimen.device.profiler().latest().counters;
    return {counters.objects, counters.objects_drawn, to_milliseconds(Clock::now() - start)};
}

}  // namespace

std::vector<FruitlessCull> find_fruitless_culls(std::span<const FrameCost> frames) {
    constexpr std::uint64_t fewest_objects = 32;  // fewer than this are lost in the noise of a timing
    std::vector<FruitlessCull> found;
    for (std::size_t i = 1; i < frames.size(); ++i) {
        const FrameCost& before = frames[i - 1];
        const FrameCost& after = frames[i];
        const std::uint64_t jump = std::max(before.objects_drawn / 3, fewest_objects);
        const bool culled_more = after.objects >= before.objects && after.objects_drawn + jump <= before.objects_drawn;
        if (culled_more && after.ms > before.ms * 0.95) found.push_back({static_cast<int>(i), before, after});
    }
    return found;
}

VerifyReport verify(const Specimen& fast, const Specimen& plain, const VerifyOptions& options) {
    if (fast.device.context() == plain.device.context()) throw Error("each copy to verify needs a device of its own");
    plain.device.switches() = Switches::plain();
    const Target fast_target = fast.device.create_target(options.size);
    const Target plain_target = plain.device.create_target(options.size);

    VerifyReport report;
    std::vector<FrameCost> costs;
    std::pair<bool, std::size_t> worst_rank{false, 0};
    for (int frame = 0; frame < options.frames; ++frame) {
        costs.push_back(draw_and_measure(fast, fast_target, frame, options.clear_color));
        draw_and_measure(plain, plain_target, frame, options.clear_color);
        VerifyReport::Pictures pictures{frame, fast_target.read(), plain_target.read()};
        const Difference difference = compare(pictures.fast, pictures.plain);

        ++report.frames;
        report.worst_pixels = std::max(report.worst_pixels, difference.pixels);
        if (!difference.same) {
            ++report.frames_differing;
            if (plain.objects) report.pop_ins += count_pop_ins(pictures, plain.objects(plain_target));
        }
        if (const std::pair rank{!difference.same, difference.pixels}; frame == 0 || rank > worst_rank) {
            worst_rank = rank;
            report.worst = std::move(pictures);
        }
    }
    report.fruitless_culls = find_fruitless_culls(costs);
    return report;
}

}  // namespace sheaf
