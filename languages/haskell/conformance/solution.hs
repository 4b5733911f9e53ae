-- The solution to the conformance suite; see docs/pack-kit.md.
import Data.IORef
import Data.Int
import Data.Word
import System.Environment
import System.Exit
import System.IO
import System.IO.Unsafe

main :: IO ()
main = do
  arguments <- getArgs
  case arguments of
    "list" : rest -> mapM_ putStrLn rest
    ["copy"] -> interact id
    ["count"] -> writeCount
    ["exit"] -> exitNow
    _ -> return ()

count :: IORef Int
count = unsafePerformIO (newIORef 0)
{-# NOINLINE count #-}

writeText, writeError, writeFileLine, raiseError :: String -> IO ()
writeText = putStrLn
writeError = hPutStrLn stderr
writeFileLine path = withFile path ReadMode hGetLine >>= putStrLn
raiseError = error

writeCount, copyLine, exitNow :: IO ()
writeCount = modifyIORef count (+ 1) >> readIORef count >>= print
copyLine = getLine >>= putStrLn
exitNow = putStrLn "leaving" >> exitWith (ExitFailure 3)

askLine :: String -> IO ()
askLine prompt = putStr prompt >> hFlush stdout >> copyLine

joinTexts :: String -> String -> String
joinTexts = (++)

difference :: Int -> Int -> Int
difference = (-)

greeting :: String
greeting = "hello"

echoAny :: a -> a
echoAny = id

echoInteger :: Int -> Int
echoInteger = echoAny

echoBigint :: Integer -> Integer
echoBigint = echoAny

echoReal :: Double -> Double
echoReal = echoAny

echoSinglePrecision :: Float -> Float
echoSinglePrecision = echoAny

echoDoublePrecision :: Double -> Double
echoDoublePrecision = echoAny

echoChar :: Char -> Char
echoChar = echoAny

echoBoolean :: Bool -> Bool
echoBoolean = echoAny

echoTuple :: (Int, Int) -> (Int, Int)
echoTuple = echoAny

echoNested :: [[Int]] -> [[Int]]
echoNested = echoAny

echoInt8 :: Int8 -> Int8
echoInt8 = echoAny

echoUint8 :: Word8 -> Word8
echoUint8 = echoAny

echoInt16 :: Int16 -> Int16
echoInt16 = echoAny

echoUint16 :: Word16 -> Word16
echoUint16 = echoAny

echoInt32 :: Int32 -> Int32
echoInt32 = echoAny

echoUint32 :: Word32 -> Word32
echoUint32 = echoAny

echoInt64 :: Int64 -> Int64
echoInt64 = echoAny

echoUint64 :: Word64 -> Word64
echoUint64 = echoAny

echoText, echoString :: String -> String
echoText = echoAny
echoString = echoAny

echoSequence, echoList :: [Int] -> [Int]
echoSequence = echoAny
echoList = echoAny

echoNothing, echoNull, echoUndefined :: Maybe Int -> Maybe Int
echoNothing = echoAny
echoNull = echoAny
echoUndefined = echoAny
