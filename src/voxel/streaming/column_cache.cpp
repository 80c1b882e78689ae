#include "voxel/streaming/column_cache.hpp"

#include <sheaf/core/error.hpp>

namespace sheaf::voxel {

ColumnCache::ColumnCache(const StreamOptions& options, WorldStore& store)
    : options_(&options), store_(&store), world_(store.types()) {}

std::optional<Neighborhood> ColumnCache::neighborhood(ColumnKey key) const {
    Neighborhood around;
    for (std::size_t i = 0; const ColumnKey other : key.neighborhood()) {
        const auto found = entries_.find(other);
        if (found == entries_.end() || !found->second.column) return std::nullopt;
        around.columns[i++] = found->second.column;
    }
    return around;
}

bool ColumnCache::request_neighborhood(ColumnKey key, double delay, Workers& workers) {
    bool ready = true;
    for (const ColumnKey other : key.neighborhood()) {
        Entry& entry = entries_[other];
        if (!entry.loading && (!entry.column || entry.outdated)) {
            entry.loading = true;
            entry.outdated = false;
            workers.add(delay, [this, other](ColumnMesher& /*mesher*/) -> Workers::Finish {
                return
                    [this, other, column = load_column(other, *options_, *store_)] { finish_loading(other, column); };
            });
        }
        // A full-detail column that an edit has loaded meanwhile is newer than the one on its way.
        ready = ready && entry.column && (!entry.loading || other.level == 0);
    }
    return ready;
}

void ColumnCache::finish_loading(ColumnKey key, std::shared_ptr<const Column> column) {
    Entry& entry = entries_.at(key);
    entry.loading = false;
    if (key.level > 0 || !entry.column) install(key, entry, std::move(column));
}

void ColumnCache::install(ColumnKey key, Entry& entry, std::shared_ptr<const Column> column) {
    if (key.level == 0 && !entry.column != !column) {
        const CellBox positions = key.chunks(options_->limits);
        positions.for_each([&](glm::ivec3 position) {
            world_.replace(position, column ? column->chunk(position.y - positions.min.y)->chunk() : nullptr);
            events_.push_back({column ? ChunkEvent::Kind::loaded : ChunkEvent::Kind::unloaded, position});
        });
    }
    if (entry.column) memory_bytes_ -= entry.column->memory_bytes();
    if (column) memory_bytes_ += column->memory_bytes();
    entry.column = std::move(column);
}

void ColumnCache::unload_unless(const std::function<bool(ColumnKey)>& needed) {
    for (auto next = entries_.begin(); next != entries_.end();) {
        auto& [key, entry] = *next;
        // An entry outlives its job, so that what the job read before an edit cannot be taken for new.
        if (entry.loading || needed(key)) {
            ++next;
        } else {
            install(key, entry, nullptr);
            next = entries_.erase(next);
        }
    }
}

void ColumnCache::fill(const CellBox& box, Block block) {
    world_.check_fill(box, block);
    begin_edit(box);
    world_.fill(box, block);
}

void ColumnCache::replace(glm::ivec3 position, Chunk chunk) {
    if (!options_->limits.chunks().contains(CellBox::of(position)))
        throw Error("a chunk is outside the world's limits");
    begin_edit(CellBox::of_chunk(position).intersection(options_->limits));
    world_.replace(position, std::make_shared<const Chunk>(std::move(chunk)));
}

void ColumnCache::begin_edit(const CellBox& box) {
    if (!options_->limits.contains(box)) throw Error("a cell is outside the world's limits");
    for_each_column(box, 0, [&](ColumnKey key) {
        Entry& entry = entries_[key];
        if (!entry.column) install(key, entry, load_column(key, *options_, *store_));
        edited_.insert(key);
    });
}

void ColumnCache::publish_edits() {
    for (const ColumnKey key : edited_) {
        publish_column(key);
        for (ColumnKey coarse = key.parent(); coarse.level <= coarsest_level; coarse = coarse.parent()) {
            if (const auto found = entries_.find(coarse); found != entries_.end()) found->second.outdated = true;
        }
    }
    edited_.clear();
}

void ColumnCache::publish_column(ColumnKey key) {
    Entry& entry = entries_.at(key);
    Column::Chunks chunks = entry.column->chunks();
    const CellBox positions = key.chunks(options_->limits);
    positions.for_each([&](glm::ivec3 position) {
        auto& surveyed = chunks[position.y - positions.min.y];
        const std::shared_ptr<const Chunk> now = world_.snapshot(position);
        if (now == surveyed->chunk()) return;
        surveyed = std::make_shared<const SurveyedChunk>(now, world_.types());
        store_->put_chunk(position, now);
    });
    install(key, entry, std::make_shared<const Column>(std::move(chunks)));
}

void ColumnCache::take_events(std::vector<ChunkEvent>& events) {
    events.insert(events.end(), events_.begin(), events_.end());
    events_.clear();
}

}  // namespace sheaf::voxel
