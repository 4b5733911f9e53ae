main :: IO ()
main = print missing -- mistake here
