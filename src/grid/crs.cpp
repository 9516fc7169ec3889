#include "grid/crs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grid/epsg_units.hpp"
#include "support/error.hpp"
#include "support/sort.hpp"
#include "support/text.hpp"

namespace gridpath {

namespace {

constexpr std::string_view kKeysHeading = "GeoKeys";
constexpr double kDegree = std::numbers::pi / 180;
constexpr double kFoot = 0.3048;
constexpr double kSurveyFoot = 1200.0 / 3937;

Error unusable_crs(std::string_view text, std::string_view cause) {
  return {Code::kBadValue,
          phrase("the reference system {} {}; give `crs` as an EPSG code, such as EPSG:32633, or as WKT",
                 quote(text.substr(0, 60)), cause),
          {{"option", "crs"}}};
}

bool has_text(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The number that a text begins with.
std::optional<double> leading_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("\" "), text.size()));
  return parse_number(text.substr(0, text.find_first_not_of("0123456789.e+-")));
}

int as_code(std::optional<double> number) {
  return number >= 1 && number <= 1e6 && number != 32767 ? static_cast<int>(*number) : 0;
}

bool is_listed(std::string_view list, int code) {
  return std::ranges::any_of(split_words(list), [&](std::string_view run) {
    const size_t mark = run.find_first_of("-/");
    const int first = as_code(parse_number(run.substr(0, mark)));
    return code >= first && code <= as_code(parse_number(run.substr(mark + 1))) &&
           (!has_text(run, "/") || (code - first) % 2 == 0);
  });
}

void take_code(Crs& crs, int code) {
  crs.epsg = code == 900913 || code == 102100 || code == 3785 ? 3857 : code;
  if (is_listed(kEpsgInDegrees, code)) crs.kind = Crs::kGeographic;
  crs.unit = crs.kind == Crs::kGeographic         ? kDegree
             : is_listed(kEpsgInFeet, code)       ? kSurveyFoot
             : is_listed(kEpsgInOtherUnits, code) ? NAN
                                                  : 1;
}

/// Its scale is given on the equator, or is true at a latitude.
void take_mercator(Crs& crs, std::optional<double> scale, std::optional<double> latitude,
                   std::optional<double> false_northing) {
  const double sine = std::sin(latitude.value_or(0) * kDegree);
  crs.kind = Crs::kMercator;
  crs.scale = sine == 0 ? scale.value_or(1) : std::sqrt((1 - sine * sine) / (1 - 2 * crs.flattening * sine * sine));
  crs.false_northing = false_northing.value_or(0);
}

/// The number that comes after the first of these that the text has.
std::optional<double> number_after(std::string_view text, std::initializer_list<std::string_view> signs) {
  for (const std::string_view sign : signs) {
    if (!has_text(text, sign)) continue;
    const std::string_view rest = text.substr(text.find(sign) + sign.size());
    return leading_number(rest.substr(0, rest.find('+')));
  }
  return std::nullopt;
}

void read_keys(Crs& crs) {
  for (const std::string_view line : split(crs.text, '\n')) {
    const auto key = parse_integer(line.substr(0, line.find(' ')));
    const std::string_view value = line.substr(line.find(' ') + 1);
    if (key > 0 && key <= 0xFFFF && !value.empty()) crs.keys[static_cast<int>(*key)] = value;
  }
  const auto number = [&](int key) {
    return crs.keys.contains(key) ? leading_number(crs.keys[key].substr(1)) : std::nullopt;
  };
  const auto in_metres = [&](int key) -> std::optional<double> {
    if (!number(key)) return std::nullopt;
    constexpr auto kUnits = std::to_array<std::pair<int, double>>({{9001, 1},
                                                                   {9002, kFoot},
                                                                   {9003, kSurveyFoot},
                                                                   {9005, 0.3047972654},
                                                                   {9036, 1000},
                                                                   {9037, 0.9143917962},
                                                                   {9039, 0.201166195},
                                                                   {9040, 0.914398415},
                                                                   {9041, 0.304799472},
                                                                   {9042, 20.11676512},
                                                                   {9084, 0.914398531},
                                                                   {9094, 0.30479971},
                                                                   {9098, 0.201168},
                                                                   {9301, 20.116756}});
    const auto unit = std::ranges::find(kUnits, as_code(number(key)), &std::pair<int, double>::first);
    return unit != kUnits.end() ? unit->second : number(key + 1).value_or(NAN);
  };
  // A system that has no code may be all in a citation.
  for (const auto& [key, value] : crs.keys) {
    constexpr std::string_view kSign = "tESRI PE String = ";
    if (!value.starts_with(kSign) || !has_text(value, "CS[") || has_text(value, kKeysHeading)) continue;
    Crs cited = Crs::parse(value.substr(kSign.size()));
    cited.keys = crs.keys;
    crs = std::move(cited);
    return;
  }

  if (number(1024) == 2) crs.kind = Crs::kGeographic;
  take_code(crs, as_code(number(crs.kind == Crs::kGeographic ? 2048 : 3072)));
  crs.unit = crs.kind != Crs::kGeographic ? in_metres(3076).value_or(crs.unit)
             : number(2054) == 9105       ? kDegree * 0.9
                                          : kDegree;
  crs.height_unit = in_metres(4099);
  // In GeoTIFF 1.1, only the name of a compound system has the unit of its heights.
  if (const auto name = crs.keys.find(1026); !crs.height_unit && number(4096) && name != crs.keys.end())
    crs.height_unit = name->second.ends_with("height (ft)") ? kFoot
                      : name->second.ends_with("(ftUS)")    ? kSurveyFoot
                                                            : 1;
  if (const auto axis = number(2057)) {
    crs.semi_major_axis = *axis;
    crs.flattening = number(2059) > 0 ? 1 / *number(2059) : 1 - number(2058).value_or(*axis) / *axis;
  }
  if (number(3075) == 7) take_mercator(crs, number(3092), number(3078), number(3083));
  crs.parameters = "keys";
  for (const auto& [key, value] : crs.keys) {
    if (!value.starts_with('t') && key > 1025 && key < 4096) crs.parameters += fmt::format(" {}{}", key, value);
  }
}

/// What follows the name in the last `KEYWORD["name",`.
std::string_view after_name(std::string_view wkt, std::string_view keyword) {
  const size_t at = wkt.rfind(keyword);
  const size_t end = at == std::string_view::npos ? at : wkt.find("\",", at);
  return end == std::string_view::npos ? "" : wkt.substr(end + 2);
}

/// ESRI's WKT has no codes, and these are the names that are common.
int code_by_name(std::string_view wkt) {
  struct Family {
    std::string_view name;
    int north;
    int south;
  };
  constexpr auto kFamilies = std::to_array<Family>({{"gcs_wgs_1984\"", 4326, 0},
                                                    {"gcs_north_american_1983\"", 4269, 0},
                                                    {"gcs_etrs_1989\"", 4258, 0},
                                                    {"wgs_1984_web_mercator_aux", 3857, 0},
                                                    {"british_national_grid\"", 27700, 0},
                                                    {"etrs_1989_laea\"", 3035, 0},
                                                    {"wgs_1984_utm_zone_", 32600, 32700},
                                                    {"nad_1983_utm_zone_", 26900, 0},
                                                    {"etrs_1989_utm_zone_", 25800, 0}});
  const std::string_view name = wkt.substr(wkt.find('"') + 1);
  for (const auto& [start, north, south] : kFamilies) {
    if (!name.starts_with(start)) continue;
    if (!start.ends_with('_')) return north;
    const int zone = as_code(leading_number(name.substr(start.size())));
    const std::string_view rest = name.substr(std::min(name.size(), start.size() + (zone < 10 ? 1 : 2)));
    return zone > 60                               ? 0
           : rest.starts_with("n\"")               ? north + zone
           : rest.starts_with("s\"") && south != 0 ? south + zone
                                                   : 0;
  }
  return 0;
}

/// `all` is in lower case, with no spaces.
void read_wkt(Crs& crs, std::string_view all) {
  crs.is_wkt = true;
  all = all.substr(0, all.find("targetcrs["));
  const std::string_view wkt =
      all.substr(0, std::min({all.find(",vert_cs["), all.find(",vertcs["), all.find(",vertcrs[")}));
  crs.height_unit = leading_number(after_name(all.substr(wkt.size()), "unit["));

  // The system's own code comes last in it, and any other has more brackets to close.
  const std::string_view code = std::min(after_name(wkt, "authority[\"epsg"), after_name(wkt, "id[\"epsg"),
                                         [](auto one, auto other) { return one.size() - 1 < other.size() - 1; });
  const bool is_own = std::ranges::count(code, ']') - std::ranges::count(code, '[') == 2 && !has_text(code, "[\"");
  crs.epsg = is_own ? as_code(leading_number(code)) : code_by_name(wkt);

  const std::optional<double> unit = leading_number(after_name(wkt, "unit["));
  if (!has_text(wkt, "projc") && (has_text(wkt, "geogc") || has_text(wkt, "geodc"))) crs.kind = Crs::kGeographic;
  if (has_text(wkt, "pseudo-mercator") || has_text(wkt, "mercator_auxiliary_sphere")) crs.epsg = 3857;
  crs.unit = crs.kind != Crs::kGeographic ? unit.value_or(1) : unit && *unit < 0.1 ? *unit : kDegree;
  const std::string_view shape = after_name(wkt, has_text(wkt, "spheroid[") ? "spheroid[" : "ellipsoid[");
  if (const auto axis = leading_number(shape)) {
    const double inverse = leading_number(shape.substr(shape.find(',') + 1)).value_or(0);
    crs.semi_major_axis = *axis;
    crs.flattening = inverse > 0 ? 1 / inverse : 0;
  }

  if (has_text(wkt, "projection[\"mercator") || has_text(wkt, "method[\"mercator")) {
    take_mercator(crs, number_after(wkt, {"scale_factor\",", "scalefactoratnaturalorigin\","}),
                  number_after(wkt, {"standard_parallel_1\",", "1ststandardparallel\","}),
                  number_after(wkt, {"false_northing\",", "falsenorthing\","}));
  }

  std::vector<double> numbers{crs.semi_major_axis};
  for (size_t at = 0; (at = wkt.find("parameter[", at)) != std::string_view::npos; ++at)
    numbers.push_back(leading_number(after_name(wkt.substr(at, wkt.find(']', at) - at), "parameter[")).value_or(0));
  sort_all(numbers);
  crs.parameters = "wkt";
  for (const double number : numbers) crs.parameters += fmt::format(" {:.9g}", number);
}

/// A PROJ string, or an old .prj of ArcInfo's.
void read_proj(Crs& crs, const std::string& plain) {
  if (has_text(plain, "=longlat") || has_text(plain, "=latlong") || plain.starts_with("projectiongeographic"))
    crs.kind = Crs::kGeographic;
  const bool in_survey_feet =
      has_text(plain, "+units=us-ft") || (has_text(plain, "unitsfeet") && !has_text(plain, "unitsmeters"));
  crs.unit = crs.kind == Crs::kGeographic   ? kDegree
             : in_survey_feet               ? kSurveyFoot
             : has_text(plain, "+units=ft") ? kFoot
             : has_text(plain, "+units=km") ? 1000
                                            : 1;
}

}  // namespace

Crs Crs::parse(std::string_view text) {
  constexpr size_t kMostBytes = 60'000;
  Crs crs{std::string(trim(text))};
  if (text.size() > kMostBytes) throw unusable_crs(text, "is over the limit of 60,000 bytes");
  std::string plain = lower_case(text);
  std::erase_if(plain, [](unsigned char letter) { return letter <= ' '; });

  if (text.starts_with(kKeysHeading)) {
    read_keys(crs);
  } else if (has_text(plain, "cs[") || has_text(plain, "crs[")) {
    read_wkt(crs, plain);
  } else if (const auto codes = split(std::string_view(plain).substr(plain.rfind(':') + 1), '+');
             has_text(plain, "epsg:") || parse_integer(plain)) {
    take_code(crs, as_code(parse_number(codes.front())));
    if (crs.epsg < 2000 || crs.epsg > 32767) throw unusable_crs(text, "is not known");
    if (const int vertical = codes.size() > 1 ? as_code(parse_number(codes[1])) : 0)
      crs.height_unit = is_listed(kEpsgInFeet, vertical) ? kSurveyFoot : 1;
  } else if (plain.ends_with("crs84")) {
    take_code(crs, 4326);
  } else if (has_text(plain, "+proj=") || plain.starts_with("projection")) {
    read_proj(crs, plain);
  } else {
    throw unusable_crs(text, "is not known");
  }
  if (has_text(plain, "+proj=merc") || has_text(plain, "+proj=webmerc"))
    take_mercator(crs, number_after(plain, {"+k=", "+k_0="}), number_after(plain, {"+lat_ts="}),
                  number_after(plain, {"+y_0="}));
  for (const auto [code, scale, false_northing] : kEpsgMercators) {
    if (code == crs.epsg) take_mercator(crs, scale, {}, false_northing);
  }
  const auto is_sound = [](double size) { return size > 1e-12 && size < 1e12; };
  if (!is_sound(crs.unit) || !is_sound(crs.height_unit.value_or(1)) || !is_sound(crs.semi_major_axis) ||
      !is_sound(crs.scale) || !(std::abs(crs.flattening) < 0.5))
    throw Error(Code::kBadValue,
                phrase("{} has a unit that is not known here; give `crs` as WKT, as 'gdalsrsinfo -o wkt' prints it",
                       crs.name()),
                {{"option", "crs"}});
  return crs;
}

std::string Crs::text_of(const GeoKeys& keys) {
  std::string text(kKeysHeading);
  for (auto [key, value] : keys) {
    std::ranges::replace(value, '\n', ' ');
    text += fmt::format("\n{} {}", key, value);
  }
  return text;
}

std::string Crs::name() const {
  if (epsg != 0) return fmt::format("EPSG:{}", epsg);
  if (is_wkt) {
    const std::string_view rest = std::string_view(text).substr(text.find('"') + 1, 60);
    return quote(rest.substr(0, rest.find('"')));
  }
  return kind == kGeographic ? "a geographic system of its own" : "a projection of its own";
}

std::optional<bool> Crs::is_same_as(const Crs& other) const {
  if (text == other.text || (epsg != 0 && other.epsg != 0)) return epsg == other.epsg;
  if (kind != other.kind || std::abs(unit / other.unit - 1) > 1e-5) return false;
  if (parameters.empty() || other.parameters.empty() || parameters.front() != other.parameters.front())
    return std::nullopt;
  if (!is_wkt && (epsg != 0 || other.epsg != 0)) return std::nullopt;
  return parameters == other.parameters;
}

}  // namespace gridpath
