#include "command.hpp"

#include <charconv>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <sheaf/core/error.hpp>

#include "subjects/catalog.hpp"

namespace sheaf::app {
namespace {

std::map<std::string, CommandEntry>& command_entries() {
    static std::map<std::string, CommandEntry> entries;
    return entries;
}

std::string footer_of(const CommandEntry& entry) {
    const std::string subjects = entry.takes_subject ? "Subjects:\n" + subjects::list_subjects() + "\n" : "";
    return fmt::format("{}Examples:\n  {}", subjects, fmt::join(entry.examples, "\n  "));
}

std::string main_footer() {
    std::string footer = "Examples:\n";
    for (const auto& [name, entry] : command_entries()) footer += fmt::format("  {}\n", entry.examples.at(0));
    return footer +
           "\n`sheaf COMMAND --help` tells more.\n"
           "Exit status: 0 done, 1 a check found a difference, 2 bad input or usage, 3 no usable OpenGL.";
}

}  // namespace

void Arguments::positional(const std::string& name, const std::string& about, std::string& value) {
    app_.add_option(name, value, about)->required()->type_name("");
}

void Arguments::positional(const std::string& name, const std::string& about, std::vector<std::string>& values) {
    app_.add_option(name, values, about)->required()->type_name("");
}

void Arguments::rest(const std::string& name, const std::string& about, std::vector<std::string>& values) {
    positional(name, about, values);
    app_.positionals_at_end();
}

void Arguments::flag(const std::string& names, const std::string& about, bool& value) {
    app_.add_flag(names, value, about);
}

void Arguments::option(const OptionHelp& help, const std::function<void(const std::string&)>& read) {
    const auto read_each = [read, name = help.names.substr(help.names.rfind(',') + 1)](const CLI::results_t& values) {
        try {
            std::ranges::for_each(values, read);
        } catch (const Error& failure) {
            throw Error(fmt::format("{}: {}", name, failure.what()));
        }
        return true;
    };
    app_.add_option(help.names, read_each, help.about)->type_name(help.value_name)->required(help.required)->take_all();
}

template <typename Number>
Number Arguments::parse_number(std::string_view text, Number least, Number most) {
    Number number{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure == std::errc() && end == text.data() + text.size() && number >= least && number <= most) return number;
    throw Error(fmt::format("'{}' is not a {}number from {} to {}", text, std::is_integral_v<Number> ? "whole " : "",
                            least, most));
}

template int Arguments::parse_number(std::string_view, int, int);
template std::uint32_t Arguments::parse_number(std::string_view, std::uint32_t, std::uint32_t);
template double Arguments::parse_number(std::string_view, double, double);

AddCommand::AddCommand(CommandEntry entry) {
    const std::string name = entry.name;
    command_entries().emplace(name, std::move(entry));
}

ExitStatus run_command_line(int argc, char** argv) {
    CLI::App app("Shows, renders and checks 2D and 3D content, and says where a frame's time goes.", "sheaf");
    app.set_version_flag("--version", "sheaf " SHEAF_VERSION);
    app.require_subcommand(0, 1);
    std::map<std::string, std::unique_ptr<Command>> commands;
    for (const auto& [name, entry] : command_entries()) {
        Arguments arguments(*app.add_subcommand(name, entry.about)->footer(footer_of(entry)));
        (commands[name] = entry.make())->declare(arguments);
    }
    app.footer(main_footer());

    if (argc > 1 && argv[1][0] != '-' && !commands.contains(argv[1])) {
        throw Error(fmt::format("there is no command '{}'; `sheaf --help` lists them", argv[1]));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help) {
        app.exit(help);
        return ExitStatus::done;
    }
    if (!app.get_subcommands().empty()) return commands.at(app.get_subcommands().front()->get_name())->run();
    fmt::print(stderr, "{}", app.help());
    return ExitStatus::bad_input;
}

}  // namespace sheaf::app
