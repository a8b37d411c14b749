// Little-endian words, and the envelope that snapshots and recordings share:
//
//   4 bytes of magic | u32 format version | u32 simulation version | u64 n | n bytes | u64 checksum
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "aimstep/core/detail/checksum.hpp"
#include "aimstep/version.hpp"

namespace aimstep {

using Bytes = std::vector<std::uint8_t>;

/// The most that a snapshot or a recording in memory may hold. A stream has no limit.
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

class ByteSink {
 public:
  virtual void write(const Bytes& bytes) = 0;

 protected:
  ~ByteSink() = default;
};

class ByteSource {
 public:
  /// The last `kept` bytes of the block before, and then as many more as it has room for.
  virtual const Bytes& next_block(std::size_t kept) = 0;
  virtual bool at_end() const = 0;

 protected:
  ~ByteSource() = default;
};

/// It keeps the first error. From then on, and past the end, it reads zeros.
class ByteReader {
 public:
  ByteReader() = default;
  ByteReader(const std::uint8_t* data, std::size_t size) : data_(data), left_(size) {}
  explicit ByteReader(ByteSource& source) : source_(&source) {}

  std::uint64_t word(std::size_t width) {
    const std::uint8_t* bytes = take(width);
    std::uint64_t value = 0;
    for (std::size_t i = 0; bytes != nullptr && i < width; ++i) {
      value |= std::uint64_t{bytes[i]} << 8 * i;
    }
    return value;
  }

  /// Valid until the next read.
  std::string_view name() {
    const auto size = static_cast<std::size_t>(word(1));
    const std::uint8_t* bytes = take(size);
    return {reinterpret_cast<const char*>(bytes), bytes != nullptr ? size : 0};
  }

  void fail(const Text& reason) {
    if (!error_) error_ = LoadError{reason};
    left_ = 0;
    source_ = nullptr;
  }

  bool at_end() const { return left_ == 0 && (source_ == nullptr || source_->at_end()); }
  const std::optional<LoadError>& error() const { return error_; }

 private:
  const std::uint8_t* take(std::size_t count) {
    if (count > left_ && source_ != nullptr) {
      const Bytes& block = source_->next_block(left_);
      data_ = block.data();
      left_ = block.size();
    }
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
  ByteSource* source_ = nullptr;
  std::optional<LoadError> error_;
};

inline constexpr std::size_t envelope_header_size = 20;
inline constexpr std::size_t envelope_trailer_size = 8;

struct FileKind {
  const char* name;
  std::uint32_t magic;
  std::uint32_t version;
};

inline Bytes envelope_header(const FileKind& kind, std::uint64_t body_size) {
  Bytes bytes;
  put_word(bytes, kind.magic, 4);
  put_word(bytes, kind.version, 4);
  put_word(bytes, simulation_version, 4);
  put_word(bytes, body_size, 8);
  return bytes;
}

inline Bytes seal(const FileKind& kind, const std::uint8_t* body, std::size_t size) {
  Bytes bytes = envelope_header(kind, size);
  bytes.reserve(envelope_header_size + size + envelope_trailer_size);
  bytes.insert(bytes.end(), body, body + size);
  put_word(bytes, checksum(bytes.data(), bytes.size()), 8);
  return bytes;
}

inline Bytes seal(const FileKind& kind, const Bytes& body) {
  return seal(kind, body.data(), body.size());
}

struct EnvelopeHeader {
  std::uint32_t simulation_version = 0;
  std::uint64_t body_size = 0;
};

/// All zeros if the reader is left with an error.
inline EnvelopeHeader read_header(const FileKind& kind, ByteReader& reader) {
  if (reader.word(4) != kind.magic) reader.fail(Text("it is not an aimstep ") << kind.name);
  const std::uint64_t version = reader.word(4);
  if (version > kind.version) {
    reader.fail(Text("its format version is ")
                << version << ", newer than this library's " << kind.version);
  }
  const EnvelopeHeader header{static_cast<std::uint32_t>(reader.word(4)), reader.word(8)};
  return reader.error() ? EnvelopeHeader{} : header;
}

inline constexpr const char* checksum_mismatch = "it is corrupt: the checksum does not match";

struct Unsealed {
  ByteReader body;  ///< holds the error, if there is one
  std::uint32_t simulation_version = 0;
};

inline Unsealed unseal(const FileKind& kind, const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t header = envelope_header_size;
  constexpr std::size_t trailer = envelope_trailer_size;
  ByteReader reader(data, data != nullptr ? size : 0);
  if (size > largest_file_size) reader.fail("it is larger than the limit of 1 GiB");
  const auto [simulation, body_size] = read_header(kind, reader);
  if (size < header + trailer || body_size > size - header - trailer)
    reader.fail("it is truncated");
  if (reader.error()) return {reader};

  const std::size_t covered = size - trailer;
  if (body_size != covered - header ||
      ByteReader(data + covered, trailer).word(trailer) != checksum(data, covered)) {
    reader.fail(checksum_mismatch);
    return {reader};
  }
  return {{data + header, covered - header}, simulation};
}

}  // namespace detail
}  // namespace aimstep
