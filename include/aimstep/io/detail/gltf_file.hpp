// From the bytes of a glTF or GLB file to tinygltf's model, with its buffers and without images.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/file.hpp"
#include "aimstep/io/detail/level_problems.hpp"
#include "aimstep/replay/detail/bytes.hpp"

namespace aimstep::io::detail {

inline constexpr std::string_view glb_magic = "glTF";

inline bool is_glb(std::string_view file) {
  return file.substr(0, glb_magic.size()) == glb_magic;
}

inline const std::uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

/// The JSON of a GLB. tinygltf would read a little past a last chunk that is cut short.
inline Result<std::string_view> json_of_glb(std::string_view file) {
  const auto word = [&](std::uint64_t at) -> std::uint64_t {
    if (at + 4 > file.size()) return file.size();
    return aimstep::detail::ByteReader(as_bytes(file) + at, 4).word(4);
  };
  if (file.size() < 20) return problem("it is truncated");
  if (word(4) != 2) return problem(fmt::format("it is GLB version {}, and not 2", word(4)));
  if (word(8) > file.size()) {
    return problem(fmt::format("it is truncated: it has {} of {} bytes", file.size(), word(8)));
  }
  for (std::uint64_t at = 12; at == 12 || at < word(8); at += 8 + word(at)) {
    if (at + 8 + word(at) > word(8)) return problem("it is truncated: a chunk runs past its end");
  }
  return file.substr(20, static_cast<std::size_t>(word(12)));
}

/// The content of the string whose quote is at `at`, which moves to its closing quote.
inline std::string_view json_string(std::string_view json, std::size_t& at) {
  const std::size_t start = ++at;
  while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2U : 1U;
  return json.substr(start, at - start);
}

/// tinygltf reads all of a file or none of it. So the sections that a skeleton does not need get
/// names that it does not know, and their buffers may be absent or compressed.
inline std::string with_only_nodes(std::string_view json) {
  std::string kept(json);
  std::ptrdiff_t depth = 0;
  std::string_view key;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (letter == '"') key = json_string(json, i);
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    if (letter != ':' || depth != 1 || key.empty() || key[0] < 'a' || key[0] > 'z') continue;
    if (key == "asset" || key == "nodes" || key == "skins" || key == "extensions") continue;
    kept[static_cast<std::size_t>(key.data() - json.data())] = '_';
  }
  return kept;
}

/// tinygltf recurses without a limit, throws at an empty buffer, and passes over a transform that
/// it cannot read. A null is what JSON writers make of a number that is not finite.
inline std::optional<Problem> check_json(std::string_view json) {
  constexpr int deepest = 128;
  int depth = 0;
  std::string_view section;
  std::string_view key;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (letter == '"') {
      key = json_string(json, i);
    } else if (letter == '[' || letter == '{') {
      if (depth == 1) section = key;
      if (++depth > deepest) return problem(fmt::format("it is nested over {} deep", deepest));
    } else if (letter == ']' || letter == '}') {
      depth = std::max<int>(depth - 1, 0);
    } else if (letter == ':' && depth == 3 && section == "buffers" && key == "byteLength") {
      if (trimmed(json.substr(i + 1)).substr(0, 1) == "0") return problem("a buffer is empty");
    } else if (letter == 'n' && depth == 4 && section == "nodes" &&
               (key == "matrix" || key == "translation" || key == "rotation" || key == "scale")) {
      return problem(fmt::format("a node's {} has a null for a number", key));
    }
  }
  return std::nullopt;
}

inline Problem unread_extension(std::string_view name) {
  return problem("it needs the extension " + in_quotes(name) +
                 ", which is not read; export it without");
}

/// Those that change only how it looks do no harm.
inline bool can_read_extension(std::string_view name) {
  return name == "KHR_mesh_quantization" || name.find("_materials_") != std::string_view::npos ||
         name.find("_texture_") != std::string_view::npos ||
         name.find("_lights_") != std::string_view::npos;
}

/// Gives the bytes of a buffer that is in a file of its own, if they are no more than `room`.
using BufferReader = std::function<Result<NamedText>(const std::string& name, std::size_t room)>;

inline Result<NamedText> no_buffer_files(const std::string& /*name*/, std::size_t /*room*/) {
  return problem("is a file of its own; export one GLB file");
}

class GltfFile {
 public:
  tinygltf::Model model;

  std::optional<Problem> load(std::string_view file, BufferReader read_buffer) {
    read_buffer_ = std::move(read_buffer);
    const bool binary = is_glb(file);
    if (!binary && file.substr(0, 4).find('\0') != std::string_view::npos) return not_utf8();
    const Result<std::string_view> json = binary ? json_of_glb(file) : file;
    if (!json.ok()) return json.problem();
    if (auto error = check_json(*json)) return error;

    std::string error;
    const bool loaded = parse(file, binary, error);
    for (const std::string& name : model.extensionsRequired) {
      if (!can_read_extension(name)) return unread_extension(name);
    }
    const std::string& version = model.asset.version;
    if (!version.empty() && version.rfind("2.", 0) != 0) {
      return problem("it is glTF version " + in_quotes(version) + ", and not 2");
    }
    if (problem_) return problem_;
    // A primitive with bad attributes is left out, with an error but no failure.
    if (loaded && error.find("'attributes'") == std::string::npos) return std::nullopt;
    if (error.rfind("[json.", 0) == 0) error.erase(0, error.find(' '));
    const bool ends_early = error.find("end of input") != std::string::npos ||
                            error.find("missing closing quote") != std::string::npos ||
                            (!json->empty() && json->front() == '{' &&
                             (*json)[json->find_last_not_of(" \t\r\n")] != '}');
    return problem((ends_early ? "it is truncated: " : "it is not valid glTF: ") +
                   printable(trimmed(error).substr(0, 2 * longest_quoted)));
  }

  /// Only the nodes, the skins and the file's own extensions. No other file is opened.
  std::optional<Problem> load_nodes(std::string_view file) {
    const Result<std::string_view> json = is_glb(file) ? json_of_glb(file) : file;
    if (!json.ok()) return json.problem();
    if (is_glb(*json)) return problem("its first chunk is not JSON");
    return load(with_only_nodes(*json), no_buffer_files);
  }

 private:
  bool parse(std::string_view file, bool binary, std::string& error) {
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int,
                             const unsigned char*, int, void*) { return true; },
                          nullptr);
    loader.SetFsCallbacks(files());
    std::string warning;
    const auto size = static_cast<unsigned>(file.size());
    const auto run = [&] {
      return binary ? loader.LoadBinaryFromMemory(&model, &error, &warning, as_bytes(file), size)
                    : loader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, "");
    };
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      return run();
    } catch (const std::logic_error& thrown) {
      error = thrown.what();
      return false;
    }
#else
    return run();
#endif
  }

  tinygltf::FsCallbacks files() {
    tinygltf::FsCallbacks on{};
    on.user_data = this;
    on.ExpandFilePath = [](const std::string& name, void*) { return name; };
    // Buffers are loaded before their views, and images after: so no image is ever opened.
    on.FileExists = [](const std::string&, void* self) {
      return static_cast<GltfFile*>(self)->model.bufferViews.empty();
    };
    on.ReadWholeFile = [](std::vector<unsigned char>* bytes, std::string*, const std::string& name,
                          void* self) { return static_cast<GltfFile*>(self)->read(name, *bytes); };
    on.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                           void*) { return false; };
    skip_size_check(on, 0);
    return on;
  }

  /// Later versions of tinygltf ask for a size first. `read` has the limit.
  template <class Callbacks, class = decltype(&Callbacks::GetFileSizeInBytes)>
  static void skip_size_check(Callbacks& on, int /*preferred*/) {
    on.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
      *size = 0;
      return true;
    };
  }
  static void skip_size_check(tinygltf::FsCallbacks& /*on*/, long /*otherwise*/) {}

  bool read(const std::string& name, std::vector<unsigned char>& bytes) {
    const Result<NamedText> content = read_buffer_(name, room_);
    if (!content.ok()) {
      problem_ = problem("its buffer " + in_quotes(name) + " " + content.problem().cause);
      return false;
    }
    room_ -= content->text.size();
    bytes.assign(content->text.begin(), content->text.end());
    return true;
  }

  BufferReader read_buffer_;
  std::size_t room_ = largest_file_size;
  std::optional<Problem> problem_;
};

}  // namespace aimstep::io::detail
