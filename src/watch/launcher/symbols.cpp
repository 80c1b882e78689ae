#include "watch/launcher/symbols.hpp"

#include <charconv>
#include <memory>

#include <cxxabi.h>
#include <fcntl.h>
#include <gelf.h>

#include "watch/launcher/descriptor.hpp"

namespace sheaf::watch {
namespace {

/// Demangled, and without any lists of parameters.
std::string readable(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) return symbol;
    const std::unique_ptr<char, void (*)(void*)> demangled(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    std::string name = demangled ? demangled.get() : symbol;
    constexpr std::string_view anonymous = "(anonymous namespace)::";
    for (std::size_t at = 0; (at = name.find(anonymous, at)) != std::string::npos;) name.erase(at, anonymous.size());
    std::string outside;
    int depth = 0;
    for (const char c : name) {
        if (c == '(') ++depth;
        if (depth == 0) outside += c;
        if (c == ')') --depth;
    }
    return outside;
}

}  // namespace

Symbols::Functions Symbols::read_functions(const std::string& path) {
    elf_version(EV_CURRENT);
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.number(), ELF_C_READ_MMAP, nullptr), elf_end);
    Functions functions;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
        GElf_Shdr header{};
        if (!gelf_getshdr(section, &header) || (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM)) continue;
        Elf_Data* table = elf_getdata(section, nullptr);
        GElf_Sym symbol{};
        for (int index = 0; gelf_getsym(table, index, &symbol); ++index) {
            const char* name = elf_strptr(elf.get(), header.sh_link, symbol.st_name);
            if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC) functions[symbol.st_value] = {symbol.st_size, name};
        }
    }
    return functions;
}

std::string Symbols::name_of(std::string_view caller) {
    const std::size_t plus = caller.rfind("+0x");
    if (plus == std::string_view::npos) return std::string(caller);
    std::uint64_t address = 0;
    std::from_chars(caller.data() + plus + 3, caller.data() + caller.size(), address, 16);

    const auto [file, is_new] = files_.try_emplace(std::string(caller.substr(0, plus)));
    if (is_new) file->second = read_functions(file->first);
    if (const auto after = file->second.upper_bound(address); after != file->second.begin()) {
        const auto& [start, function] = *std::prev(after);
        if (address - start < function.size) return readable(function.name);
    }
    return std::string(caller.substr(caller.rfind('/') + 1));
}

}  // namespace sheaf::watch
