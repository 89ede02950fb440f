#include "Panel.h"

#include "itkDOMNodeXMLReader.h"
#include "itkDOMTextNode.h"

const std::vector<Control> &
Controls()
{
  static const std::vector<Control> controls = [] {
    const auto reader = itk::DOMNodeXMLReader::New();
    reader->SetFileName(VOXCLASS_MODULE ".xml");
    reader->Update();
    std::vector<Control> found;
    itk::DOMNode::ChildrenListType groups;
    reader->GetOutput()->GetChildren("parameters", groups);
    for (itk::DOMNode * group : groups)
    {
      for (std::size_t which = 0; which < group->GetNumberOfChildren(); ++which)
      {
        itk::DOMNode * node = group->GetChild(which);
        if (node->GetChild("name") == nullptr)
        {
          continue;
        }
        Control & control =
          found.emplace_back(Control{ node->GetName(), group->GetAttribute("advanced") == "true", {}, {} });
        for (std::size_t child = 0; child < node->GetNumberOfChildren(); ++child)
        {
          const itk::DOMTextNode * text = node->GetChild(child)->GetTextChild();
          const std::string & name = node->GetChild(child)->GetName();
          (name == "element" ? control.elements.emplace_back() : control.fields[name]) =
            text == nullptr ? "" : text->GetText();
        }
      }
    }
    return found;
  }();
  return controls;
}

std::vector<std::string>
SlicerArguments(std::map<std::string, std::string> chosen, const std::string & returnFile)
{
  std::vector<std::string> arguments{ "--returnparameterfile", returnFile };
  std::map<std::string, std::string> positionals;
  for (const Control & control : Controls())
  {
    const std::string value = chosen.count(control["name"]) > 0 ? chosen[control["name"]] : control["default"];
    chosen.erase(control["name"]);
    if (!control["index"].empty())
    {
      positionals[control["index"]] = value;
    }
    else if (control.tag == "boolean" && value == "true")
    {
      arguments.push_back("--" + control["longflag"]);
    }
    else if (control.tag != "boolean" && !value.empty())
    {
      arguments.insert(arguments.end(), { "--" + control["longflag"], value });
    }
  }
  if (!chosen.empty())
  {
    throw std::runtime_error("The XML has no control named " + chosen.begin()->first);
  }
  for (const auto & positional : positionals)
  {
    arguments.push_back(positional.second);
  }
  return arguments;
}
