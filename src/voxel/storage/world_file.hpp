#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include <sheaf/voxel/world_store.hpp>

#include "voxel/storage/database.hpp"

namespace sheaf::voxel {

/// Keeps the chunks of a column together, as the file does.
struct ColumnOrder {
    bool operator()(glm::ivec3 a, glm::ivec3 b) const { return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y); }
};

using ChunkMap = std::map<glm::ivec3, std::shared_ptr<const Chunk>, ColumnOrder>;

/// Changes that are written together.
struct WorldChanges {
    ChunkMap chunks;
    std::map<std::string, std::optional<std::string>> data;

    bool empty() const { return chunks.empty() && data.empty(); }

    /// Moves `later` on top of these.
    void absorb(WorldChanges& later);
};

/// The tables of docs/world-format.md, locked for as long as they are open. Any thread may use it.
class WorldFile {
public:
    /// Adds a stand-in to `types` for each type that only the file has. `types` must outlive it.
    WorldFile(const std::filesystem::path& path, WorldAccess access, BlockTypes& types);

    ChunkMap chunks(const CellBox& positions) const;
    std::vector<glm::ivec3> chunk_positions() const;
    std::optional<std::string> data(const std::string& key) const;

    /// Returns when all of them are on the disk, or throws `Error` having written none.
    void write(const WorldChanges& changes);

private:
    void check_or_create(WorldAccess access) const;
    void add_stand_ins(BlockTypes& types) const;
    void write_types() const;
    void write_data(const WorldChanges& changes) const;

    Database database_;
    const BlockTypes* types_;
    bool types_written_ = false;
    mutable std::mutex mutex_;
};

}  // namespace sheaf::voxel
