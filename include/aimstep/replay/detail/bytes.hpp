// Little-endian words, and the envelope that snapshots and recordings share:
//
//   4 bytes of magic | u32 format version | u32 simulation version | u64 n | n bytes | u64 checksum
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "aimstep/core/hash.hpp"
#include "aimstep/version.hpp"

namespace aimstep {

using Bytes = std::vector<std::uint8_t>;

/// The most that a snapshot or a recording may hold: hours of play.
inline constexpr std::size_t largest_file_size = std::size_t{1} << 30U;

/// Why stored data was refused.
struct LoadError {
  Text reason;
};

namespace detail {

inline void put_word(Bytes& bytes, std::uint64_t word, std::size_t width) {
  for (std::size_t i = 0; i < width; ++i) bytes.push_back(static_cast<std::uint8_t>(word >> 8 * i));
}

/// Names are ours, and shorter than 256 bytes.
inline void put_name(Bytes& bytes, std::string_view name) {
  put_word(bytes, name.size(), 1);
  for (const char letter : name) bytes.push_back(static_cast<std::uint8_t>(letter));
}

/// It keeps the first error. From then on, and past the end, it reads zeros.
class ByteReader {
 public:
  ByteReader() = default;
  ByteReader(const std::uint8_t* data, std::size_t size) : data_(data), left_(size) {}

  std::uint64_t word(std::size_t width) {
    const std::uint8_t* bytes = take(width);
    std::uint64_t value = 0;
    for (std::size_t i = 0; bytes != nullptr && i < width; ++i) {
      value |= std::uint64_t{bytes[i]} << 8 * i;
    }
    return value;
  }

  std::string_view name() {
    const auto size = static_cast<std::size_t>(word(1));
    const std::uint8_t* bytes = take(size);
    return {reinterpret_cast<const char*>(bytes), bytes != nullptr ? size : 0};
  }

  void fail(const Text& reason) {
    if (!error_) error_ = LoadError{reason};
    left_ = 0;
  }

  bool at_end() const { return left_ == 0; }
  const std::optional<LoadError>& error() const { return error_; }

 private:
  const std::uint8_t* take(std::size_t count) {
    if (count > left_) {
      fail("it is truncated");
      return nullptr;
    }
    left_ -= count;
    data_ += count;
    return data_ - count;
  }

  const std::uint8_t* data_ = nullptr;
  std::size_t left_ = 0;
  std::optional<LoadError> error_;
};

inline std::uint64_t checksum(const std::uint8_t* data, std::size_t size) {
  Hasher hasher;
  ByteReader reader(data, size);
  for (std::size_t left = size; left > 0;) {
    const std::size_t width = left < 8 ? left : 8;
    hasher.add(reader.word(width));
    left -= width;
  }
  hasher.add(size);
  return hasher.finish();
}

inline constexpr std::size_t envelope_header_size = 20;
inline constexpr std::size_t envelope_trailer_size = 8;

struct FileKind {
  const char* name;
  std::uint32_t magic;
  std::uint32_t version;
};

inline Bytes seal(const FileKind& kind, const Bytes& body) {
  Bytes bytes;
  put_word(bytes, kind.magic, 4);
  put_word(bytes, kind.version, 4);
  put_word(bytes, simulation_version, 4);
  put_word(bytes, body.size(), 8);
  bytes.insert(bytes.end(), body.begin(), body.end());
  put_word(bytes, checksum(bytes.data(), bytes.size()), 8);
  return bytes;
}

struct Unsealed {
  ByteReader body;  ///< holds the error, if there is one
  std::uint32_t simulation_version = 0;
};

inline Unsealed unseal(const FileKind& kind, const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t header = envelope_header_size;
  constexpr std::size_t trailer = envelope_trailer_size;
  ByteReader reader(data, data != nullptr ? size : 0);
  if (size > largest_file_size) reader.fail("it is larger than the limit of 1 GiB");
  if (reader.word(4) != kind.magic) reader.fail(Text("it is not an aimstep ") << kind.name);
  const std::uint64_t version = reader.word(4);
  if (version > kind.version) {
    reader.fail(Text("its format version is ")
                << version << ", newer than this library's " << kind.version);
  }
  const auto simulation = static_cast<std::uint32_t>(reader.word(4));
  const std::uint64_t body_size = reader.word(8);
  if (size < header + trailer || body_size > size - header - trailer)
    reader.fail("it is truncated");
  if (reader.error()) return {reader};

  const std::size_t covered = size - trailer;
  if (body_size != covered - header ||
      ByteReader(data + covered, trailer).word(trailer) != checksum(data, covered)) {
    reader.fail("it is corrupt: the checksum does not match");
    return {reader};
  }
  return {{data + header, covered - header}, simulation};
}

}  // namespace detail
}  // namespace aimstep
