# The page's own words. English verdicts are those of the result package.
en: {language: en, partial: partly correct, code: Code, expected: Expected, generated: Your output, equal: equal lines, no newline: no newline at the end}
nl:
  partial: gedeeltelijk correct
  language: nl
  code: Code
  expected: Verwacht
  generated: Jouw uitvoer
  equal: gelijke regels
  no newline: geen regeleinde op het einde
  OK: correct
  WA: fout
  PE: verkeerde opmaak
  RE: uitvoeringsfout
  TL: tijdslimiet overschreden
  ML: geheugenlimiet overschreden
  OL: uitvoerlimiet overschreden
  CE: compilatiefout
  PCF: controle van de broncode mislukt
  TSF: interne fout
  NC: niet uitgevoerd
es:
  partial: parcialmente correcto
  language: es
  code: Código
  expected: Esperado
  generated: Tu salida
  equal: líneas iguales
  no newline: sin salto de línea al final
  OK: correcto
  WA: incorrecto
  PE: error de presentación
  RE: error de ejecución
  TL: límite de tiempo superado
  ML: límite de memoria superado
  OL: límite de salida superado
  CE: error de compilación
  PCF: no supera la comprobación del código
  TSF: error interno
  NC: no ejecutado
