#include "formats/libraries.hpp"

#include <zlib.h>
#include <zstd.h>

#include <pugixml.hpp>

#include "formats/input_file.hpp"
#include "protocol/json_document.hpp"

namespace gridpath {
namespace {

XmlElement element_of(const pugi::xml_node& node, size_t depth) {
  if (depth > kMaxJsonDepth) throw Error(Code::kOverLimit, "the XML is nested past the limit of 64 levels; flatten it");
  XmlElement element{.name = node.name(), .text = node.text().get()};
  for (const pugi::xml_attribute attribute : node.attributes())
    element.attributes[attribute.name()] = attribute.value();
  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_element) element.children.push_back(element_of(child, depth + 1));
  }
  return element;
}

}  // namespace

Source Source::read(const std::string& path) {
  InputFile file(path);
  return {file.name(), file.read_all()};
}

bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_regular_file(path, ignored);
}

XmlElement parse_xml(const Source& source) {
  pugi::xml_document xml;
  const std::string_view text = source.text();
  const auto result = xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (result) return element_of(xml.document_element(), 1);
  throw error_at(source.place(text.data() + std::min<size_t>(result.offset, text.size())), Code::kBadMap,
                 fmt::format("broken XML: {}; save the file again in Tiled", lower_case(result.description())));
}

bool decompress(std::string_view method, std::span<const uint8_t> packed, std::span<std::byte> out) {
  if (method == "zstd") return ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) == out.size();
  constexpr int kZlibOrGzip = 15 + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  stream.next_in = const_cast<Bytef*>(packed.data());
  stream.avail_in = packed.size();
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = out.size();
  const bool exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return exact;
}

}  // namespace gridpath
