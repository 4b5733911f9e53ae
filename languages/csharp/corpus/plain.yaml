# The project is that of `dotnet new console`, less the native launcher.
compile:
  - >-
    sh -c 'echo "$0" >program.csproj'
    '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net8.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings><Nullable>enable</Nullable><UseAppHost>false</UseAppHost></PropertyGroup></Project>'
  - env DOTNET_CLI_TELEMETRY_OPTOUT=1 dotnet build --nologo --disable-build-servers --source . --output out
run: dotnet out/program.dll
