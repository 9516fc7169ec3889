#include "formats/tiled/document.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>

#include "support/text.hpp"

namespace gridpath {
namespace {

/// Attributes become keys. Those that are names stay text, even if they look like numbers.
Json attributes_of(const pugi::xml_node& element) {
  Json object = Json::object();
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view key = attribute.name();
    const bool is_name = key == "name" || key == "source" || key == "template";
    const auto number = is_name ? std::nullopt : parse_number(attribute.value());
    object[attribute.name()] = number ? Json(*number) : Json(attribute.value());
  }
  return object;
}

/// The tiles of a <data> or a <chunk>: base64 stays text, and the other two encodings become numbers.
Json tiles_of(const pugi::xml_node& element, std::string_view encoding) {
  if (encoding == "base64") return element.text().get();
  std::vector<double> gids;
  for (const pugi::xml_node tile : element.children("tile")) gids.push_back(tile.attribute("gid").as_double());
  for (std::string_view text = trim(element.text().get()); !text.empty();) {
    const std::string_view field = text.substr(0, text.find(','));
    const auto gid = parse_number(trim(field));
    if (!gid)
      throw Error(Code::kBadMap, fmt::format("{} is no tile number; save the map again in Tiled", quote(trim(field))));
    gids.push_back(*gid);
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return pack_numbers(gids);
}

void add_tile_data(Json& layer, const pugi::xml_node& data) {
  layer.update(attributes_of(data));
  const std::string_view encoding = data.attribute("encoding").value();
  for (const pugi::xml_node chunk : data.children("chunk")) {
    layer["chunks"].push_back(attributes_of(chunk));
    layer["chunks"].back()["data"] = tiles_of(chunk, encoding);
  }
  // An infinite map's empty layer has neither chunks nor tiles.
  if (!layer.contains("chunks") && !data.first_child().empty()) layer["data"] = tiles_of(data, encoding);
}

Json convert(const pugi::xml_node& element, size_t depth) {
  if (depth > kMaxJsonDepth) throw Error(Code::kOverLimit, "the XML is nested past the limit of 64 levels; flatten it");
  Json object = attributes_of(element);
  const auto append = [&](const char* key, Json item) {
    if (!object[key].is_array()) object[key] = Json::array();
    object[key].push_back(std::move(item));
  };
  for (const pugi::xml_node child : element.children()) {
    const std::string_view tag = child.name();
    if (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group") {
      Json layer = convert(child, depth + 1);
      layer["type"] = tag == "layer" ? "tilelayer" : tag;
      append("layers", std::move(layer));
    } else if (tag == "tileset" || tag == "tile" || tag == "object") {
      append(fmt::format("{}s", tag).c_str(), convert(child, depth + 1));
    } else if (tag == "properties") {
      for (const pugi::xml_node property : child.children("property")) append("properties", attributes_of(property));
    } else if (tag == "image") {
      object["image"] = child.attribute("source").value();
    } else if (tag == "data") {
      add_tile_data(object, child);
    }
  }
  return object;
}

}  // namespace

Json parse_tiled_document(const Source& source) {
  source.require_utf8();
  if (!trim(source.text()).starts_with('<')) return parse_json_file(source.text(), source.name());
  pugi::xml_document xml;
  const std::string_view text = source.text();
  const auto result = xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    throw error_at(source.place(text.data() + std::min<size_t>(result.offset, text.size())), Code::kBadMap,
                   fmt::format("broken XML: {}; save the file again in Tiled", lower_case(result.description())));
  }
  Json document = convert(xml.document_element(), 1);
  document["type"] = xml.document_element().name();
  if (document["type"] == "template" && document.contains("objects")) document["object"] = document["objects"].front();
  return document;
}

}  // namespace gridpath
