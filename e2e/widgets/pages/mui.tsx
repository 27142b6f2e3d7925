import {
  Autocomplete,
  FormControl,
  FormControlLabel,
  FormLabel,
  InputLabel,
  MenuItem,
  Radio,
  RadioGroup,
  Select,
  Slider,
  Stack,
  Switch,
  TextField,
  Typography,
} from '@mui/material';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { DatePicker } from '@mui/x-date-pickers/DatePicker';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import dayjs from 'dayjs';
import { createRoot } from 'react-dom/client';
import { app, COUNTRIES, chosen, options, TAGS } from './kit';

const items = (names: string[]) =>
  options(names).map(({ value, label }) => (
    <MenuItem key={value} value={value}>
      {label}
    </MenuItem>
  ));

createRoot(app()).render(
  chosen({
    select: (
      <FormControl fullWidth>
        <InputLabel id="country">Country</InputLabel>
        <Select
          labelId="country"
          label="Country"
          defaultValue=""
          onChange={(event) => put('country', event.target.value)}
        >
          {items(COUNTRIES)}
        </Select>
      </FormControl>
    ),
    multi: (
      <FormControl fullWidth>
        <InputLabel id="tags">Tags</InputLabel>
        <Select
          multiple
          labelId="tags"
          label="Tags"
          defaultValue={[]}
          onChange={(event) => put('tags', event.target.value)}
        >
          {items(TAGS)}
        </Select>
      </FormControl>
    ),
    autocomplete: (
      <Autocomplete
        options={COUNTRIES}
        onChange={(_, value) => put('country', value)}
        renderInput={(field) => <TextField {...field} label="Country" />}
      />
    ),
    toggles: (
      <Stack ref={() => put('gift', false)}>
        <FormControlLabel label="Gift wrap" control={<Switch onChange={(_, on) => put('gift', on)} />} />
        <FormControl>
          <FormLabel id="delivery">Delivery</FormLabel>
          <RadioGroup aria-labelledby="delivery" defaultValue="post" onChange={(_, value) => put('delivery', value)}>
            {options(['Post', 'Van', 'Collect']).map((item) => (
              <FormControlLabel key={item.value} {...item} control={<Radio />} />
            ))}
          </RadioGroup>
        </FormControl>
      </Stack>
    ),
    slider: (
      <>
        <Typography id="discount">Discount</Typography>
        <Slider
          aria-labelledby="discount"
          defaultValue={20}
          valueLabelDisplay="auto"
          onChange={(_, value) => put('discount', value)}
        />
      </>
    ),
    date: (
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker
          label="Due date"
          referenceDate={dayjs('2027-03-10')}
          desktopModeMediaQuery="@media all"
          onChange={(day) => put('due', day?.format('YYYY-MM-DD'))}
        />
      </LocalizationProvider>
    ),
  }),
);
