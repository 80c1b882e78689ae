#include "watch/launcher/family.hpp"

#include <system_error>

#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <sheaf/core/error.hpp>

namespace sheaf::watch {
namespace {

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
    return pointers;
}

}  // namespace

Family::Family(const std::vector<std::string>& command, const std::vector<std::string>& environment, Control& control)
    : control_(control) {
    sigemptyset(&handled_);
    for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2}) sigaddset(&handled_, signal);
    pthread_sigmask(SIG_BLOCK, &handled_, &old_mask_);
    prctl(PR_SET_CHILD_SUBREAPER, 1);  // a script may start the real program in the background, and end

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &old_mask_);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int failure = posix_spawnp(&program_, command.front().c_str(), nullptr, &attributes,
                                     null_terminated(command).data(), null_terminated(environment).data());
    posix_spawnattr_destroy(&attributes);
    if (failure == 0) return;
    pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
    throw Error(command.front(), "cannot be started: " + std::generic_category().message(failure));
}

Family::~Family() {
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    // A signal that ended the program may still be pending here too.
    for (const timespec no_wait{}; sigtimedwait(&handled_, nullptr, &no_wait) > 0;) {
    }
    pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
}

int Family::wait() {
    while (reap() && !(exit_status_ && others_are_done())) {
        siginfo_t signal{};
        constexpr timespec poll{.tv_sec = 0, .tv_nsec = 200'000'000};  // only a child's end sends a signal
        if (sigtimedwait(&handled_, &signal, &poll) > 0) handle(signal);
    }
    return exit_status_.value_or(0);
}

bool Family::others_are_done() const {
    if (control_.recorder != 0) return !recorder_lives();
    // What a script leaves behind may be a game that is still loading, or a daemon that never draws.
    constexpr std::chrono::seconds patience(20);
    return interrupted_ ||
           (control_.frames_presented == 0 && std::chrono::steady_clock::now() - program_end_ > patience);
}

bool Family::reap() {
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
        if (ended == program_) {
            exit_status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
            program_end_ = std::chrono::steady_clock::now();
        }
        if (ended == control_.recorder) recorder_was_killed_ = WIFSIGNALED(status);
    }
    return ended == 0;
}

void Family::handle(const siginfo_t& signal) {
    const int number = signal.si_signo;
    if (number == SIGCHLD || (number == SIGUSR1 && !control_.may_start.exchange(true))) return;
    const bool interrupts = number != SIGUSR1 && number != SIGUSR2;
    interrupted_ = interrupted_ || interrupts;
    if (signal.si_code == SI_KERNEL) return;  // from the terminal, which has sent it to the program as well
    if (!exit_status_) kill(program_, number);
    // A script that is ended leaves the real program running.
    if ((exit_status_ || interrupts) && control_.recorder != program_ && recorder_lives())
        kill(control_.recorder, number);
}

bool Family::recorder_lives() const {
    return control_.recorder != 0 && kill(control_.recorder, 0) == 0;
}

}  // namespace sheaf::watch
