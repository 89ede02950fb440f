#include "core/Limits.h"
#include "core/Random.h"
#include "engine/Regions.h"
#include "model/Json.h"
#include "model/ModelParts.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

namespace voxclass
{
namespace
{
constexpr const char * FormatName = "VoxelClassifiers model";
constexpr int FormatVersion = 1;

/** A fingerprint of the numbers, whatever their spelling, so that a changed digit does not pass as another model. */
std::uint64_t
Fingerprint(const Json & value, std::uint64_t hash = 0, int depth = 0)
{
  Expect(depth < 16, "fitted");
  if (value.is_number())
  {
    const double number = value.get<double>() + 0.0;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof(bits));
    return Hash(bits, hash);
  }
  if (value.is_structured())
  {
    for (const Json & element : value)
    {
      hash = Fingerprint(element, hash, depth + 1);
    }
  }
  return hash;
}

template <typename T>
void
WriteOptional(Json & object, const char * key, const std::optional<T> & value)
{
  if (value)
  {
    object[key] = *value;
  }
}

template <typename T>
std::optional<T>
ReadOptional(const Json & object, const char * key)
{
  return object.contains(key) ? std::optional(object.at(key).get<T>()) : std::nullopt;
}

Json
WriteInfo(const ModelInfo & info)
{
  Json saved{ { "method", NameOf(info.method) },       { "dimension", info.dimension },
              { "channels", info.channels },           { "landmarks", info.landmarks },
              { "priorImages", info.priorImages },     { "clustersRegions", info.clustersRegions },
              { "features", ToString(info.features) }, { "modality", NameOf(info.modality) },
              { "correctsBias", info.correctsBias },   { "masksPadding", info.masksPadding },
              { "smoothing", info.smoothing },         { "choices", Json::array() } };
  WriteOptional(saved, "objective", info.objective);
  for (const ClassInfo & own : info.classes)
  {
    Json entry{ { "label", own.label },
                { "name", own.style.name },
                { "prior", own.prior },
                { "mean", own.mean },
                { "deviation", own.deviation } };
    WriteOptional(entry, "colour", own.style.colour);
    WriteOptional(entry, "dice", own.dice);
    saved["classes"].push_back(entry);
  }
  for (const Choice & choice : info.choices)
  {
    Json entry{ { "parameter", choice.parameter },
                { "chosen", choice.chosen },
                { "criterion", choice.criterion },
                { "candidates", Json::array() } };
    for (const auto & candidate : choice.candidates)
    {
      entry["candidates"].push_back({ { "value", candidate.value }, { "score", candidate.score } });
    }
    saved["choices"].push_back(entry);
  }
  return saved;
}

ClassInfo
ReadClass(const Json & saved, std::size_t columns)
{
  ClassInfo info;
  info.label = ReadNumber<Label>(saved, "label", -0x1p53, 0x1p53);
  info.style.name = saved.at("name").get<std::string>();
  if (saved.contains("colour"))
  {
    const auto colour = ReadNumbers<double>(saved, "colour", 3, 0, 1);
    info.style.colour = { colour[0], colour[1], colour[2] };
  }
  info.prior = saved.at("prior").get<double>();
  info.mean = ReadNumbers<double>(saved, "mean", columns);
  info.deviation = ReadNumbers<double>(saved, "deviation", columns);
  info.dice = ReadOptional<double>(saved, "dice");
  return info;
}

ModelInfo
ReadInfo(const Json & saved)
{
  ModelInfo info;
  info.method = ReadEnum<Method>(saved, "method");
  info.dimension = ReadNumber<int>(saved, "dimension", 2, 3);
  info.channels = ReadNumber<int>(saved, "channels", 1, MostColumns);
  info.landmarks = ReadNumber<int>(saved, "landmarks", 0, MostColumns);
  info.priorImages = ReadNumber<int>(saved, "priorImages", 0, MostClasses);
  info.clustersRegions = saved.at("clustersRegions").get<bool>();
  info.features = ParseFeatures(saved.at("features").get<std::string>());
  Expect(CompleteFeatures(info.features, info.landmarks) == info.features, "features");
  info.modality = ReadEnum<Modality>(saved, "modality");
  info.correctsBias = saved.at("correctsBias").get<bool>();
  info.masksPadding = saved.at("masksPadding").get<bool>();
  info.smoothing = ReadNumber<double>(saved, "smoothing", 0, MostSmoothing);
  info.objective = ReadOptional<double>(saved, "objective");

  const std::size_t columns = info.Columns().size();
  for (const Json & entry : saved.at("classes"))
  {
    const ClassInfo own = ReadClass(entry, columns);
    Expect(info.classes.empty() || own.label > info.classes.back().label, "label");
    info.classes.push_back(own);
  }
  Expect(info.classes.size() >= 2 && info.classes.size() <= MostClasses, "classes");
  Expect(info.priorImages == 0 || info.priorImages == info.classes.size(), "priorImages");
  for (const Json & entry : saved.at("choices"))
  {
    Choice choice{ entry.at("parameter"), entry.at("chosen"), entry.at("criterion"), {} };
    for (const Json & candidate : entry.at("candidates"))
    {
      choice.candidates.push_back({ candidate.at("value"), candidate.at("score") });
    }
    info.choices.push_back(choice);
  }
  return info;
}

Json
WriteReference(const ScanReference & reference)
{
  const auto pairs = [](const std::vector<CentreAndSpread> & placements) {
    std::vector<double> numbers;
    for (const CentreAndSpread & placement : placements)
    {
      numbers.insert(numbers.end(), { placement.centre, placement.spread });
    }
    return numbers;
  };
  Json saved{ { "tissues", reference.tissues },
              { "intensities", pairs(reference.intensities) },
              { "position", pairs(reference.position) } };
  if (const auto & own = reference.likeness)
  {
    saved["likeness"] = { { "strict", own->strict }, { "voxel", own->voxel },   { "ranges", own->ranges },
                          { "volume", own->volume }, { "shapes", own->shapes }, { "trends", own->trends } };
  }
  return saved;
}

Likeness
ReadLikeness(const Json & saved, const ModelInfo & info)
{
  const int normalised = info.modality == Modality::MR ? info.channels : 0;
  return { saved.at("strict").get<bool>(),
           saved.at("voxel").get<double>(),
           ReadNumbers<double>(saved, "ranges", 2 * info.channels),
           saved.at("volume").get<double>(),
           ReadNumbers<double>(saved, "shapes", Likeness::ShapePoints * normalised),
           ReadNumbers<double>(saved, "trends", normalised) };
}

ScanReference
ReadReference(const Json & saved, const ModelInfo & info)
{
  const auto pairs = [&](const char * key, std::size_t count) {
    const auto numbers = ReadNumbers<double>(saved, key, 2 * count);
    std::vector<CentreAndSpread> placements(count);
    for (std::size_t i = 0; i < count; ++i)
    {
      placements[i] = { numbers[2 * i], numbers[2 * i + 1] };
    }
    return placements;
  };
  return { ReadNumber<int>(saved, "tissues", 2, 6),
           pairs("intensities", info.modality == Modality::MR ? info.channels : 0),
           pairs("position", info.Uses(Feature::Kind::Position) ? 3 : 0),
           saved.contains("likeness") ? std::optional(ReadLikeness(saved.at("likeness"), info)) : std::nullopt };
}

Model
ReadModel(const Json & saved)
{
  const auto parts = std::make_shared<ModelParts>();
  parts->info = ReadInfo(saved);
  const Json & fitted = saved.at("fitted");
  const std::string fingerprint = Text(std::hex, Fingerprint(fitted));
  parts->reference = ReadReference(fitted.at("reference"), parts->info);
  parts->scaler = Scaler(fitted.at("scaler"), parts->info.Columns().size());
  const int columns =
    parts->info.clustersRegions ? Regions::DescriptorColumns(parts->scaler.Columns()) : parts->scaler.Columns();
  parts->classifier = EntryOf(parts->info.method).load(fitted.at("classifier"), columns, parts->info.classes.size());
  Expect(saved.at("checksum") == fingerprint, "checksum");
  return Model(parts);
}
} // namespace

std::string
Model::ToJSON() const
{
  const ModelParts & parts = this->Parts();
  Json saved = WriteInfo(parts.info);
  saved["format"] = FormatName;
  saved["version"] = FormatVersion;
  saved["fitted"] = { { "reference", WriteReference(parts.reference) },
                      { "scaler", parts.scaler.ToJSON() },
                      { "classifier", parts.classifier->ToJSON() } };
  saved["checksum"] = Text(std::hex, Fingerprint(saved["fitted"]));

  // One line for each entry, the long one last, so that the head of the file tells what the model is.
  const auto line = [&](const std::string & key) {
    return Text("  \"", key, "\": ", saved[key].dump(-1, ' ', false, Json::error_handler_t::replace));
  };
  std::string text = "{\n";
  for (const auto & entry : saved.items())
  {
    text += entry.key() == "fitted" ? "" : line(entry.key()) + ",\n";
  }
  return text + line("fitted") + "\n}\n";
}

Model
Model::FromJSON(const std::string & text, const std::string & origin)
{
  const Json saved = Json::parse(text, nullptr, false);
  if (!saved.is_object())
  {
    throw Error(origin, " is damaged or is no model, as it is not a whole JSON object: save the model again.");
  }
  if (!saved.contains("format") || saved["format"] != FormatName)
  {
    throw Error(origin, " is not a VoxelClassifiers model: give a file that was saved as one.");
  }
  if (saved.contains("version") && saved["version"].is_number() && saved["version"] > FormatVersion)
  {
    throw Error(origin,
                " has format version ",
                saved["version"],
                ", newer than version ",
                FormatVersion,
                " that this release reads: upgrade VoxelClassifiers.");
  }
  try
  {
    Expect(saved.at("version") == FormatVersion, "version");
    return ReadModel(saved);
  }
  catch (const std::exception & cause)
  {
    throw Error(origin, " is damaged (", cause.what(), "): restore it or save the model again.");
  }
}

void
Model::Save(const std::string & path) const
{
  const std::string text = this->ToJSON();
  const std::string partial = Text(path, '.', std::hex, std::random_device()(), ".part");
  std::ofstream file(partial, std::ios::binary);
  file << text;
  file.close();
  std::error_code failure;
  if (file)
  {
    std::filesystem::rename(partial, path, failure);
  }
  if (!file || failure)
  {
    std::filesystem::remove(partial, failure);
    throw Error("The model cannot be written to ", path, ": check the folder, its permissions and its free space.");
  }
}

Model
Model::Load(const std::string & path)
{
  std::ifstream file(path, std::ios::binary);
  if (!file)
  {
    throw Error("The model ", path, " cannot be read: check its name and permissions.");
  }
  return FromJSON(Text(file.rdbuf()), "The model " + path);
}
} // namespace voxclass
