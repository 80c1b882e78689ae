#include <cerrno>
#include <condition_variable>
#include <fstream>
#include <mutex>
#include <optional>
#include <thread>

#include <sheaf/core/error.hpp>
#include <sheaf/profile/capture_writer.hpp>

#include "profile/capture_encoder.hpp"

namespace sheaf {

/// Two buffers: frames are encoded into one while the other goes to the disk.
class CaptureWriter::Spool {
public:
    Spool(const std::filesystem::path& path, const CaptureInfo& info) : path_(path), file_(path, std::ios::binary) {
        filling_.reserve(buffer_bytes);
        draining_.reserve(buffer_bytes);
        encode_header(draining_, info);
        drain();
        throw_if_failed();
        thread_ = std::thread([this] { write_until_closed(); });
    }

    ~Spool() { close(); }
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;

    void append(const FrameProfile& frame) {
        const std::scoped_lock lock(mutex_);
        if (closed_) return;
        if (!origin_) origin_ = frame.start;
        encode_frame(filling_, frame, *origin_);
        if (filling_up()) wake_.notify_one();
    }

    void close() {
        if (!thread_.joinable()) return;
        {
            const std::scoped_lock lock(mutex_);
            encode_end(filling_);
            closed_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

    void throw_if_failed() const {
        if (failure_) throw Error(path_, "cannot be written: " + failure_.message());
    }

private:
    static constexpr std::size_t buffer_bytes = std::size_t{4} << 20;
    static constexpr std::chrono::milliseconds longest_delay{100};

    bool filling_up() const { return filling_.size() > buffer_bytes / 8; }

    void write_until_closed() {
        for (bool last = false; !last; drain()) {
            std::unique_lock lock(mutex_);
            wake_.wait_for(lock, longest_delay, [this] { return closed_ || filling_up(); });
            std::swap(filling_, draining_);
            last = closed_;
        }
    }

    void drain() {
        file_.write(draining_.data(), std::ssize(draining_)).flush();
        if (!file_ && !failure_) failure_ = {errno, std::generic_category()};
        draining_.clear();
    }

    std::filesystem::path path_;
    std::ofstream file_;
    std::error_code failure_;
    std::string draining_;

    std::mutex mutex_;
    std::condition_variable wake_;
    std::string filling_;
    std::optional<Clock::time_point> origin_;
    bool closed_ = false;

    std::thread thread_;
};

CaptureWriter::CaptureWriter(const std::filesystem::path& path, const CaptureInfo& info)
    : spool_(std::make_unique<Spool>(path, info)) {}

CaptureWriter::~CaptureWriter() = default;
CaptureWriter::CaptureWriter(CaptureWriter&&) noexcept = default;
CaptureWriter& CaptureWriter::operator=(CaptureWriter&&) noexcept = default;

void CaptureWriter::append(const FrameProfile& frame) {
    spool_->append(frame);
}

void CaptureWriter::finish() {
    spool_->close();
    spool_->throw_if_failed();
}

}  // namespace sheaf
