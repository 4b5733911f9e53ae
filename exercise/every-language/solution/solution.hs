import Data.Char (chr, isAsciiLower, isAsciiUpper, ord, toLower)

rot13 :: String -> String
rot13 = map turn
  where
    turn c
      | isAsciiLower c || isAsciiUpper c = chr (ord c + if toLower c < 'n' then 13 else -13)
      | otherwise = c

main :: IO ()
main = interact rot13
