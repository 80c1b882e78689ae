#include "canvas/glyphs/text_cache.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

namespace sheaf::canvas {
namespace {

/// Text that has not been drawn for this many frames gives up its place.
constexpr std::uint64_t frames_kept = 4;

bool has_style(const CachedText& cached, const TextStyle& style) {
    const TextFormat& format = cached.format;
    return format.size == style.size && format.font == style.font && format.wrap_width == style.wrap_width &&
           format.align == style.align && format.direction == style.direction &&
           format.line_spacing == style.line_spacing && cached.outline == style.outline;
}

bool has_spans(const CachedText& cached, std::span<const TextSpan> spans) {
    std::string_view rest = cached.text;
    if (spans.size() != cached.spans.size() || (spans.empty() && !rest.empty())) return false;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const auto& [length, font, size, box] = cached.spans[i];
        const TextSpan& span = spans[i];
        if (span.text != rest.substr(0, length) || span.font != font || span.size != size || span.box != box)
            return false;
        rest.remove_prefix(length);
    }
    return true;
}

}  // namespace

template <typename Matches, typename LayOut>
CachedText& TextCache::find_or_make(std::size_t text_hash, const TextStyle& style, Matches matches,
                                    LayOut lay_out_into) {
    const float measures = style.size.value_or(0) + 17 * style.wrap_width.value_or(0) + 257 * style.outline;
    const std::size_t hash = text_hash + (std::bit_cast<std::uint32_t>(measures) * 0x9e37'79b9ULL >> 32U);
    for (Entry* entry = bucket(hash); entry; entry = entry->next_in_bucket) {
        if (entry->hash != hash || !matches(entry->cached) || !has_style(entry->cached, style)) continue;
        entry->last_used = now_;
        return entry->cached;
    }
    if (!(style.outline >= 0 && std::isfinite(style.outline))) {
        throw Error(fmt::format("text cannot have an outline of {}", style.outline));
    }

    Entry& entry = free_entry();
    CachedText& cached = entry.cached;
    cached.format = {style.font, style.size, style.wrap_width, style.align, style.direction, style.line_spacing};
    cached.outline = style.outline;
    cached.quads_scale = 0;
    cached.text.clear();
    cached.spans.clear();
    lay_out_into(cached);
    entry.hash = hash;
    entry.last_used = now_;
    link(entry);
    return cached;
}

CachedText& TextCache::get(std::string_view text, const TextStyle& style) {
    const auto matches = [&](const CachedText& cached) { return cached.spans.empty() && cached.text == text; };
    return find_or_make(std::hash<std::string_view>()(text), style, matches, [&](CachedText& cached) {
        cached.text = text;
        lay_out(text, cached.format, cached.layout);
    });
}

CachedText& TextCache::get(std::span<const TextSpan> spans, const TextStyle& style) {
    std::size_t hash = 0;
    for (const TextSpan& span : spans) hash = hash * 31 + std::hash<std::string_view>()(span.text);
    const auto matches = [&](const CachedText& cached) { return has_spans(cached, spans); };
    return find_or_make(hash, style, matches, [&](CachedText& cached) {
        for (const TextSpan& span : spans) {
            cached.text += span.text;
            cached.spans.push_back({span.text.size(), span.font, span.size, span.box});
        }
        lay_out(spans, cached.format, cached.layout);
    });
}

void TextCache::note_render(std::uint64_t frame) {
    if (std::exchange(now_, frame) != frame) left_to_examine_ = entries_.size();
}

/// An entry that is in no bucket.
TextCache::Entry& TextCache::free_entry() {
    // A small cache costs little to keep, and saves shaping again what is shown only now and then.
    constexpr std::size_t entries_always_kept = 256;
    while (entries_.size() >= entries_always_kept && left_to_examine_ > 0) {
        --left_to_examine_;
        if (++next_to_examine_ >= entries_.size()) next_to_examine_ = 0;
        Entry& entry = *entries_[next_to_examine_];
        if (entry.last_used + frames_kept > now_) continue;
        unlink(entry);
        return entry;
    }
    if (entries_.size() * 2 >= buckets_.size()) {
        for (Entry* chain : std::exchange(buckets_, std::vector<Entry*>(buckets_.size() * 2))) {
            while (chain) link(*std::exchange(chain, chain->next_in_bucket));
        }
    }
    return *entries_.emplace_back(std::make_unique<Entry>());
}

void TextCache::link(Entry& entry) {
    entry.next_in_bucket = std::exchange(bucket(entry.hash), &entry);
}

void TextCache::unlink(const Entry& entry) {
    Entry** link = &bucket(entry.hash);
    while (*link && *link != &entry) link = &(*link)->next_in_bucket;
    if (*link) *link = entry.next_in_bucket;  // one whose layout threw was never linked
}

}  // namespace sheaf::canvas
