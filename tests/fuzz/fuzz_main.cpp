// usage: AIMSTEP_FUZZ_READER=NAME aimstep_fuzz [libFuzzer's options] [CORPUS_FOLDER | FILE...]
// It makes its own seeds. A file is run once, which reproduces a finding.
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>

#include "fuzz/leaf_mutator.hpp"
#include "fuzz/readers.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
// NOLINTEND(readability-identifier-naming)

namespace aimstep::fuzz {
namespace {

struct Reader {
  std::string_view name;
  Seeds (*seeds)();
  void (*read)(std::string_view);
  bool is_binary = false;  ///< and made of named nodes
};

constexpr std::array<Reader, 12> readers{{{"table", table_seeds, read_table},
                                          {"weapons", weapons_seeds, read_weapons},
                                          {"combat", combat_seeds, read_combat},
                                          {"things", things_seeds, read_things},
                                          {"skeleton", skeleton_seeds, read_skeleton},
                                          {"config", config_seeds, read_config},
                                          {"trace", trace_seeds, read_trace},
                                          {"snapshot", snapshot_seeds, read_snapshot, true},
                                          {"recording", recording_seeds, read_recording, true},
                                          {"level", level_seeds, read_level},
                                          {"to_server", to_server_seeds, read_at_server},
                                          {"to_client", to_client_seeds, read_at_client}}};

const Reader& chosen_reader() {
  static const char* const name = std::getenv("AIMSTEP_FUZZ_READER");
  for (const Reader& reader : readers) {
    if (name != nullptr && reader.name == name) return reader;
  }
  std::fputs("set AIMSTEP_FUZZ_READER to one of:", stderr);
  for (const Reader& reader : readers) std::fprintf(stderr, " %s", reader.name.data());
  std::fputs("\n", stderr);
  std::exit(2);
}

struct ScratchFolder {
  std::string path = std::filesystem::temp_directory_path() / "aimstep-fuzz-XXXXXX";

  ScratchFolder() { require(mkdtemp(path.data()) != nullptr, "a temporary folder can be made"); }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

/// A list of files, since the order in which a folder is read varies.
std::string seed_option() {
  std::string files;
  int count = 0;
  for (const std::string& seed : chosen_reader().seeds()) {
    files += "," + scratch_file("seed-" + std::to_string(++count), seed);
  }
  return "-seed_inputs=" + files.substr(1);
}

std::size_t mutate(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  if (!chosen_reader().is_binary || random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);
  static LeafMutator mutator;
  std::string body(data, data + size);
  for (auto left = 1 + random() % 4; left > 0; --left) mutator.mutate(body, random);
  return body.copy(reinterpret_cast<char*>(data), most);
}

}  // namespace

std::string scratch_file(const std::string& name, std::string_view content) {
  static const ScratchFolder folder;
  std::string path = folder.path + "/" + name;
  std::filesystem::remove(path);  // far quicker than truncating it, on ext4
  require((std::ofstream(path, std::ios::binary) << content).flush().good(), "a file is written");
  return path;
}

}  // namespace aimstep::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  static std::string seeds = aimstep::fuzz::seed_option();
  static std::string schedule = "-entropic=0";  // its bookkeeping would take half of the time
  static std::vector<char*> all(*words, *words + *count + 1);
  all.insert(all.begin() + 1, {seeds.data(), schedule.data()});
  *count += 2;
  *words = all.data();
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return aimstep::fuzz::mutate(data, size, most, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  aimstep::fuzz::chosen_reader().read({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
