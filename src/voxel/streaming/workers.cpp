#include "voxel/streaming/workers.hpp"

#include "core/background.hpp"

namespace sheaf::voxel {

Workers::Workers(int count, const BlockTypes& types) {
    for (int i = 0; i < count; ++i)
        threads_.emplace_back([this, &types](const std::stop_token& stop) { work(stop, types); });
}

void Workers::add(double delay, Job job) {
    added_.emplace(delay, std::move(job));
    ++unfinished_;
}

void Workers::start() {
    if (added_.empty()) return;
    {
        const std::scoped_lock lock(mutex_);
        waiting_.merge(added_);
    }
    job_added_.notify_all();
}

bool Workers::finish_done_jobs() {
    for (bool any = false;; any = true) {
        std::unique_lock lock(mutex_);
        if (done_.empty()) return any;
        const Finish finish = std::move(done_.front());
        done_.pop_front();
        lock.unlock();
        --unfinished_;
        finish();
    }
}

void Workers::wait() {
    start();
    std::unique_lock lock(mutex_);
    job_done_.wait(lock, [this] { return done_.size() == unfinished_; });
}

void Workers::work(const std::stop_token& stop, const BlockTypes& types) {
    mark_thread_as_background();
    const auto mesher = std::make_unique<ColumnMesher>(types);
    std::unique_lock lock(mutex_);
    while (job_added_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        auto job = waiting_.extract(waiting_.begin());
        lock.unlock();
        Finish finish;
        try {
            finish = job.mapped()(*mesher);
        } catch (...) {
            finish = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        job = {};
        lock.lock();
        done_.push_back(std::move(finish));
        job_done_.notify_one();
    }
}

}  // namespace sheaf::voxel
