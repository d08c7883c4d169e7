#include "ptx/lexer.hpp"

#include <algorithm>
#include <charconv>

#include "ptx/floats.hpp"
#include "ptx/ptx.hpp"

namespace ptx {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool startsName(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || c == '%';
}

bool isDecimal(std::string_view text) {
  return text.find_first_not_of("0123456789.") == std::string_view::npos;
}

size_t tokenLength(std::string_view text) {
  const char first = text[0];
  if (first == '"') return std::min(text.find('"', 1), text.size() - 1) + 1;
  if (first != '.' && !startsName(first) && !isDigit(first)) return 1;
  size_t length = 1;
  while (length < text.size()) {
    const char c = text[length];
    const bool signsExponent = (c == '-' || c == '+') && isDigit(first) &&
                               (text[length - 1] | 0x20) == 'e' &&
                               isDecimal(text.substr(0, length - 1));
    if (startsName(c) || isDigit(c) || (c == '.' && first != '.') || signsExponent)
      ++length;
    else if (text.substr(length).starts_with("::"))
      length += 2;
    else
      break;
  }
  return length;
}

template <class T, class... Base>
bool parseAll(std::string_view text, T& value, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc() && end == text.data() + text.size();
}

std::optional<Number> parseNumber(std::string_view text) {
  if (text.ends_with('U')) text.remove_suffix(1);
  const char prefix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | 0x20) : '\0';
  Number number;
  bool valid = false;
  if (prefix == 'f' || prefix == 'd') {
    number.kind = prefix == 'f' ? Number::Kind::Single : Number::Kind::Double;
    valid = text.size() == (prefix == 'f' ? 10 : 18) && parseAll(text.substr(2), number.bits, 16);
  } else if (prefix == 'x' || prefix == 'b') {
    valid = parseAll(text.substr(2), number.bits, prefix == 'x' ? 16 : 2);
  } else if (text.find_first_of(".eE") != std::string_view::npos) {
    double value = 0;
    valid = parseAll(text, value);
    number = {Number::Kind::Double, toBits(value)};
  } else {
    valid = parseAll(text, number.bits, text[0] == '0' ? 8 : 10);
  }
  return valid ? std::optional(number) : std::nullopt;
}

}  // namespace

uint64_t Number::as(Type type) const {
  if (kind == Kind::Single && type == Type::F64) return toBits(widen(bits, Type::F32));
  if (kind == Kind::Double && sizeOf(type) == 4) return narrow(fromBits<double>(bits), Type::F32);
  if (type == Type::Pred) return bits != 0 ? 1 : 0;
  return bits;
}

Lexer::Lexer(std::string_view text) : rest_(text.substr(0, text.find('\0'))) { advance(); }

bool Lexer::atName() const { return !token_.empty() && startsName(token_[0]); }

std::string_view Lexer::next() {
  if (token_.empty()) reject("the text ends too early");
  const std::string_view token = token_;
  advance();
  return token;
}

bool Lexer::accept(std::string_view token) {
  if (token_ != token) return false;
  advance();
  return true;
}

void Lexer::expect(std::string_view token) {
  if (!accept(token)) unexpected(quote(token));
}

std::string_view Lexer::name() {
  if (!atName()) unexpected("a name");
  return next();
}

Number Lexer::number() {
  const bool negative = accept("-");
  auto number = !token_.empty() && isDigit(token_[0]) ? parseNumber(token_) : std::nullopt;
  if (!number) unexpected("a number");
  advance();
  if (negative && number->kind == Number::Kind::Integer)
    number->bits = -number->bits;
  else if (negative)
    number->bits ^= 1ULL << (number->kind == Number::Kind::Single ? 31 : 63);
  return *number;
}

uint32_t Lexer::count() {
  const Number value = number();
  if (value.kind != Number::Kind::Integer || value.bits > INT32_MAX)
    reject("expected a whole number below 2^31");
  return static_cast<uint32_t>(value.bits);
}

void Lexer::skipLine() {
  rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  advance();
}

void Lexer::skipPast(char last) {
  while (next() != std::string_view(&last, 1)) {
  }
}

void Lexer::reject(const std::string& why) const { rejectAt(line_, why); }

void Lexer::unexpected(std::string_view wanted) const {
  reject("expected " + std::string(wanted) + ", found " +
         (token_.empty() ? "the end" : quote(token_)));
}

void Lexer::skipBlanks() {
  while (!rest_.empty()) {
    size_t length = 1;
    if (rest_[0] == '\n') {
      ++line_;
    } else if (rest_.starts_with("//")) {
      length = std::min(rest_.find('\n'), rest_.size());
    } else if (rest_.starts_with("/*")) {
      length = rest_.find("*/", 2);
      if (length == std::string_view::npos) reject("a comment never ends");
      length += 2;
      line_ += static_cast<uint32_t>(std::count(rest_.begin(), rest_.begin() + length, '\n'));
    } else if (rest_[0] != ' ' && rest_[0] != '\t' && rest_[0] != '\r') {
      return;
    }
    rest_.remove_prefix(length);
  }
}

void Lexer::advance() {
  skipBlanks();
  token_ = rest_.substr(0, rest_.empty() ? 0 : tokenLength(rest_));
  rest_.remove_prefix(token_.size());
}

void rejectAt(uint32_t line, const std::string& why) {
  throw Rejected("line " + std::to_string(line) + ": " + why);
}

std::string quote(std::string_view text) { return std::string(1, '\'').append(text) + '\''; }

}  // namespace ptx
