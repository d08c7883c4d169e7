#include "supervisor/journal.h"

#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

namespace conformance {
namespace {

// The name and the text follow it.
struct Header {
  Entry::Kind kind;
  Outcome::Kind outcome;
  long number;
  long milliseconds;
  size_t nameSize;
  size_t textSize;
};

bool readAll(int file, void* to, size_t size, off_t position) {
  return pread(file, to, size, position) == static_cast<ssize_t>(size);
}

}  // namespace

Journal::Journal() : file_(memfd_create("conformance journal", MFD_CLOEXEC)) {
  if (file_ < 0) throw std::system_error(errno, std::generic_category(), "memfd_create");
}

Journal::~Journal() { close(file_); }

void Journal::write(const Entry& entry) const {
  const Outcome& outcome = entry.outcome;
  const Header header{entry.kind,           outcome.kind,        entry.number,
                      outcome.milliseconds, outcome.name.size(), outcome.text.size()};
  const std::string bytes = std::string(reinterpret_cast<const char*>(&header), sizeof header) +
                            outcome.name + outcome.text;
  if (::write(file_, bytes.data(), bytes.size()) != static_cast<ssize_t>(bytes.size()))
    throw std::system_error(errno, std::generic_category(), "writing to the supervisor");
}

std::optional<Entry> Journal::read() {
  Header header;
  if (!readAll(file_, &header, sizeof header, position_)) return {};
  const off_t start = position_ + off_t{sizeof header};
  std::string body(header.nameSize + header.textSize, '\0');
  if (!readAll(file_, body.data(), body.size(), start)) return {};
  position_ = start + std::ssize(body);
  return Entry{header.kind,
               {body.substr(0, header.nameSize), header.outcome, body.substr(header.nameSize),
                header.milliseconds},
               static_cast<int>(header.number)};
}

}  // namespace conformance
