#pragma once

#include <filesystem>
#include <memory>

#include <sheaf/profile/capture.hpp>

namespace sheaf {

/// Writes frames to a capture file as they come. A thread of its own waits for the disk, so `append` never does.
class CaptureWriter {
public:
    /// Replaces the file at `path`. Throws `Error` if it cannot.
    CaptureWriter(const std::filesystem::path& path, const CaptureInfo& info);
    /// Finishes the file, but cannot report a failure as `finish` does.
    ~CaptureWriter();
    CaptureWriter(CaptureWriter&& other) noexcept;
    CaptureWriter& operator=(CaptureWriter&& other) noexcept;

    /// The frame reaches the file within a tenth of a second. Allocates only while the disk falls behind.
    void append(const FrameProfile& frame);

    /// Writes the rest and the end mark; later frames are ignored. Throws `Error` if any write failed.
    void finish();

private:
    class Spool;
    std::unique_ptr<Spool> spool_;
};

}  // namespace sheaf
